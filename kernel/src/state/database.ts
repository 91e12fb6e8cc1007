import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isToolError, messageOf, systemCodeOf, ToolError } from '@hatchway/sdk';
import type Sqlite from 'better-sqlite3';
import { createBackup } from '../backups/create.ts';
import { stateAdvice } from '../failures.ts';
import { retryWhile } from '../retry.ts';
import { MIGRATIONS } from './migrations.ts';
import { openSqlite } from './sqlite.ts';

/** The state that every Hatchway process and thread shares. It opens on first use. */
export class StateDatabase {
  private connection: Sqlite.Database | undefined;
  private fileId: number | undefined;
  private readonly statements = new Map<string, Sqlite.Statement>();

  private readonly path: string;

  constructor(readonly home: string) {
    this.path = join(home, 'state.db');
  }

  open(): Sqlite.Database {
    return (this.connection ??= this.connect());
  }

  /** SQLite goes on writing to a file that was deleted, and all of that is lost when the process ends. */
  assertInPlace(): void {
    if (statSync(this.path, { throwIfNoEntry: false })?.ino === this.fileId) return;
    const message = `Hatchway's state in ${this.home} was removed or replaced while it ran. Ask the user to restart it.`;
    throw new ToolError('STATE_ERROR', message);
  }

  run(sql: string, ...parameters: unknown[]): Sqlite.RunResult {
    return this.prepare(sql).run(...parameters);
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the query decides the row's type
  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.prepare(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.prepare(sql).all(...parameters) as Row[];
  }

  transaction<Value>(work: () => Value): Value {
    if (this.open().inTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    try {
      const value = work();
      this.run('COMMIT');
      return value;
    } catch (error) {
      if (this.open().inTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
    this.statements.clear();
  }

  private prepare(sql: string): Sqlite.Statement {
    return this.statements.getOrInsertComputed(sql, () => this.open().prepare(sql));
  }

  private connect(): Sqlite.Database {
    const { path } = this;
    let connection: Sqlite.Database | undefined;
    try {
      mkdirSync(this.home, { recursive: true, mode: 0o700 });
      // SQLite would open it for reading only, and stay so after the cause is gone.
      if (existsSync(path)) accessSync(path, constants.W_OK);
      const opened = (connection = openSqlite(path));
      this.fileId = statSync(path).ino;
      // An empty database has nothing to lose, and flushing it would slow the first start.
      opened.pragma(`synchronous = ${versionOf(opened) === 0 ? 'OFF' : 'NORMAL'}`);
      // Two processes that switch a new file to WAL at once are refused rather than queued.
      retryWhile(
        (error) => systemCodeOf(error) === 'SQLITE_BUSY',
        () => opened.pragma('journal_mode = WAL'),
      );
      opened.pragma('synchronous = NORMAL');
      opened.pragma('cache_size = -2000');
      migrate(opened, this.home);
      return opened;
    } catch (error) {
      connection?.close();
      if (isToolError(error)) throw error;
      throw new ToolError('STATE_ERROR', `Hatchway cannot open ${path}: ${messageOf(error)}. ${stateAdvice(error)}`);
    }
  }
}

function versionOf(connection: Sqlite.Database): number {
  return connection.pragma('user_version', { simple: true }) as number;
}

export function migrate(connection: Sqlite.Database, home: string, migrations = MIGRATIONS): void {
  const found = versionOf(connection);
  if (found === migrations.length) return;
  if (found > migrations.length) {
    throw new ToolError('STATE_ERROR', `The state in ${home} was written by a newer Hatchway. Update this one.`);
  }
  if (found > 0) createBackup(connection, home, 'migration');
  connection
    .transaction(() => {
      // Another process may have got there first.
      for (const migration of migrations.slice(versionOf(connection))) connection.exec(migration);
      connection.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
