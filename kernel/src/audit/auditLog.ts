import { type AuditEntry, type Log, messageOf } from '@hatchway/sdk';
import type { Settings } from '../settings/schema.ts';
import type { Actor } from '../state/actor.ts';
import type { StateDatabase } from '../state/database.ts';

export interface AuditRecord extends Actor {
  /** Set once the record is in the database. */
  id?: number;
  timeMs: number;
  arguments: Record<string, unknown>;
  decision: AuditEntry['decision'];
  outcome: string;
  durationMs: number;
  /** How much text the assistant was given. */
  resultChars?: number;
}

export interface AuditFilter {
  principal?: string;
  tool?: string;
  /** Only the latest so many. */
  limit?: number;
}

export type LoggedCall = AuditEntry & { workspace: string };

const FLUSH_DELAY_MS = 10;
const MAX_UNWRITTEN = 10_000;
const PAGE_ROWS = 1000;
const MATCHES = '(@principal IS NULL OR principal = @principal) AND (@tool IS NULL OR tool = @tool)';

/** A call that can change something is written before it runs. Outcomes and reads follow in batches. */
export class AuditLog {
  private unwritten: AuditRecord[] = [];
  private timer: NodeJS.Timeout | undefined;
  private failed = false;

  constructor(
    private readonly database: StateDatabase,
    private readonly retention: Settings['audit'],
    private readonly log: Log,
  ) {}

  /** Throws unless calls can be audited. */
  assertReady(): void {
    this.database.open();
    if (this.failed) this.flush();
  }

  writeIntent(intent: AuditRecord): void {
    this.database.assertInPlace();
    // Earlier calls that have no row yet go first, so that rows stay in order.
    if (this.unwritten.some(({ id }) => id === undefined)) intent.id = this.flush(intent);
    else intent.id = this.write(intent);
  }

  finish(record: AuditRecord): void {
    if (this.unwritten.length < MAX_UNWRITTEN) this.unwritten.push(record);
    this.timer ??= setTimeout(() => this.flushOrLog(), FLUSH_DELAY_MS);
  }

  flushOrLog(): void {
    try {
      if (this.unwritten.length > 0) this.flush();
    } catch (error) {
      this.log.error(`Could not write the audit log: ${messageOf(error)}`);
    }
  }

  /** Oldest first, a page at a time, so that an export of any size needs little memory. */
  *read({ principal, tool, limit }: AuditFilter): Generator<LoggedCall> {
    this.flushOrLog();
    const filter = { principal: principal ?? null, tool: tool ?? null };
    const before = `SELECT id FROM audit WHERE ${MATCHES} ORDER BY id DESC LIMIT 1 OFFSET @limit`;
    let after = limit === undefined ? 0 : (this.database.get<{ id: number }>(before, { ...filter, limit })?.id ?? 0);
    for (;;) {
      const rows = this.database.all<
        Omit<LoggedCall, 'time' | 'arguments'> & { id: number; timeMs: number; json: string }
      >(
        `SELECT id, time_ms AS timeMs, principal, workspace, tool, arguments AS json, decision, outcome, duration_ms AS durationMs
         FROM audit WHERE id > @after AND ${MATCHES} ORDER BY id LIMIT ${PAGE_ROWS}`,
        { ...filter, after },
      );
      for (const { id, timeMs, json, ...row } of rows) {
        after = id;
        yield { time: new Date(timeMs).toISOString(), ...row, arguments: JSON.parse(json) as LoggedCall['arguments'] };
      }
      if (rows.length < PAGE_ROWS) return;
    }
  }

  prune(): void {
    // Rows are in time order, so this looks only at those that it drops.
    this.database.run(
      `DELETE FROM audit WHERE id < max(
         coalesce((SELECT id FROM audit WHERE time_ms >= @oldest ORDER BY id LIMIT 1), (SELECT max(id) + 1 FROM audit)),
         (SELECT max(id) + 1 FROM audit) - @rows)`,
      { oldest: Date.now() - this.retention.maxAgeDays * 86_400_000, rows: this.retention.maxRows },
    );
  }

  private flush(last?: AuditRecord): number | undefined {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.failed = true;
    const id = this.database.transaction(() => {
      for (const record of this.unwritten) this.write(record);
      return last && this.write(last);
    });
    this.failed = false;
    this.unwritten = [];
    return id;
  }

  private write(record: AuditRecord): number {
    const { id, timeMs, principal, workspace, tool, decision, outcome, durationMs, resultChars = 0 } = record;
    if (id !== undefined) {
      this.database.run(
        'UPDATE audit SET decision = ?, outcome = ?, duration_ms = ?, result_chars = ? WHERE id = ?',
        decision,
        outcome,
        durationMs,
        resultChars,
        id,
      );
      return id;
    }
    const values = [
      timeMs,
      principal,
      workspace,
      tool,
      JSON.stringify(record.arguments),
      decision,
      outcome,
      durationMs,
      resultChars,
    ];
    return Number(
      this.database.run('INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values).lastInsertRowid,
    );
  }
}
