import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { systemCodeOf } from '@hatchway/sdk';
import type Sqlite from 'better-sqlite3';
import { retryWhile } from '../retry.ts';

const BUSY_TIMEOUT_MS = 20_000;

/** Opens a SQLite file that only this user can read. The native library loads here, off the path to the tool list. */
export function openSqlite(path: string): Sqlite.Database {
  // Closing any descriptor of a file drops this process's locks on it, so an existing one is never opened here.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  const Database = createRequire(import.meta.filename)('better-sqlite3') as typeof Sqlite;
  return new Database(path, { timeout: BUSY_TIMEOUT_MS });
}

export function switchToWal(connection: Sqlite.Database): void {
  // Two processes that switch a new file at once are refused rather than queued.
  retryWhile(
    (error) => systemCodeOf(error) === 'SQLITE_BUSY',
    () => connection.pragma('journal_mode = WAL'),
  );
}
