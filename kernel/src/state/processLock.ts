import { systemCodeOf } from '@hatchway/sdk';
import type Sqlite from 'better-sqlite3';
import { openSqlite } from './sqlite.ts';

/** A lock across threads and processes. SQLite's file lock serves, since the system frees it when its holder dies. */
export class ProcessLock {
  private statements: Record<'take' | 'release', Sqlite.Statement> | undefined;

  constructor(private readonly path: string) {}

  hold<Value>(work: () => Value): Value {
    const { take, release } = (this.statements ??= this.connect());
    take.run();
    try {
      return work();
    } finally {
      release.run();
    }
  }

  /** Holds the lock until it is closed or this process ends. False, after a moment, when another has it. */
  takeForGood(waitMs = 500): boolean {
    try {
      (this.statements ??= this.connect(waitMs)).take.run();
      return true;
    } catch (error) {
      if (systemCodeOf(error) === 'SQLITE_BUSY') return false;
      throw error;
    }
  }

  isHeld(): boolean {
    const isFree = this.takeForGood();
    this.close();
    return !isFree;
  }

  /** Lets go of the lock, if it is held here, and of its file. */
  close(): void {
    this.statements?.take.database.close();
    this.statements = undefined;
  }

  private connect(waitMs?: number): Record<'take' | 'release', Sqlite.Statement> {
    const connection = openSqlite(this.path);
    if (waitMs) connection.pragma(`busy_timeout = ${waitMs}`);
    connection.pragma('journal_mode = MEMORY');
    return { take: connection.prepare('BEGIN IMMEDIATE'), release: connection.prepare('ROLLBACK') };
  }
}
