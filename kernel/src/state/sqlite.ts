import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

const BUSY_TIMEOUT_MS = 20_000;

/** Opens a SQLite file that only this user can read. The native library loads here, off the path to the tool list. */
export function openSqlite(path: string): Sqlite.Database {
  // Closing any descriptor of a file drops this process's locks on it, so an existing one is never opened here.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  const Database = createRequire(import.meta.filename)('better-sqlite3') as typeof Sqlite;
  return new Database(path, { timeout: BUSY_TIMEOUT_MS });
}
