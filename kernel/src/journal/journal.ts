import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Change, type Changed, isToolError, systemCodeOf, ToolError } from '@hatchway/sdk';
import { toToolError } from '../failures.ts';
import { isRunning } from '../processes/liveness.ts';
import { SecretStore } from '../secrets/secretStore.ts';
import type { Settings } from '../settings/schema.ts';
import type { Actor } from '../state/actor.ts';
import type { StateDatabase } from '../state/database.ts';
import { mintId } from '../state/handles.ts';
import { ProcessLock } from '../state/processLock.ts';
import { isOutOfReach, StepRunner } from './apply.ts';
import { BlobStore } from './blobs.ts';
import { isAbandoned, stepsSince, takeSnapshot } from './capture.ts';
import { dropIdleBaselines, isScanning } from './commands/retention.ts';
import { JournalKeys } from './keys.ts';
import { type ChangeDetails, type ChangeRecord, ChangeRecords, toChange } from './records.ts';
import { Reserve } from './reserve.ts';
import { Staging, type WriteCheck } from './staging.ts';
import { type ContentSource, type FileVersion, type Step, versionsToKeep } from './versions.ts';

export interface ChangeRequest extends Actor {
  summary: string;
  undoOf?: string;
  details?: ChangeDetails;
}

const MAX_ATTEMPTS = 50;
const BLOBS_PER_TRANSACTION = 200;
const FILE_CLOCK_SLACK_MS = 2000;
const UPKEEP_DELAY_MS = 1000;

/**
 * Makes changes whole and reversible. Under a lock shared by all Hatchway processes, it stores the old contents,
 * records the change as pending, writes the files, and marks it applied. Whoever next takes the lock and finds
 * a pending change knows that its writer died, and rolls it back.
 */
export class Journal {
  readonly records: ChangeRecords;
  readonly maxChangeBytes: number;
  readonly blobs: BlobStore;
  private readonly lock: ProcessLock;
  private readonly reserve: Reserve;
  private upkeep: NodeJS.Timeout | undefined;
  private bytesSincePrune = 0;

  constructor(
    private readonly database: StateDatabase,
    private readonly limits: Settings['journal'],
  ) {
    this.records = new ChangeRecords(database);
    this.blobs = new BlobStore(database, new JournalKeys(new SecretStore(database.home)));
    this.lock = new ProcessLock(join(database.home, 'journal.lock'));
    this.reserve = new Reserve(database.home);
    this.maxChangeBytes = Math.min(limits.maxChangeMegabytes, limits.maxMegabytes) * 1e6;
  }

  newStaging(checkWrite: WriteCheck): Staging {
    return new Staging(this.blobs.read, checkWrite);
  }

  async change<Value>(
    request: ChangeRequest,
    checkWrite: WriteCheck,
    stage: (staging: Staging) => Value | Promise<Value>,
  ): Promise<Changed<Value>> {
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const staging = this.newStaging(checkWrite);
      let value: Value;
      try {
        value = await stage(staging);
      } catch (error) {
        // It may have read a file that another process was in the middle of writing.
        if (this.exclusively(() => staging.isCurrent())) throw error;
        continue;
      }
      // Even the finding that nothing needs changing may rest on a change that is about to be rolled back.
      const isEmpty = staging.steps.length === 0 && request.undoOf === undefined;
      const changed = this.exclusively(() =>
        staging.isCurrent() ? { value, change: isEmpty ? undefined : this.commit(request, staging) } : undefined,
      );
      if (changed) return changed;
      await sleep(Math.random() * attempt);
    }
    throw new ToolError('CONFLICT', 'Another program keeps changing these files. Nothing was changed; try again.');
  }

  /** Journals what `action` does to `paths`, each listed after its folder. */
  async capture<Value>(
    request: ChangeRequest,
    listPaths: () => string[],
    action: () => Promise<Value>,
  ): Promise<Changed<Value>> {
    this.recoverFromOthers();
    const staging = this.newStaging(() => undefined);
    const record: ChangeRecord = { ...newRecord(request, takeSnapshot(staging, listPaths())), status: 'capturing' };
    this.exclusively(() => this.store(record, staging.content));
    let value: Value;
    let change: Change | undefined;
    try {
      value = await action();
    } finally {
      change = this.exclusively(() => this.settleCapture(record, listPaths()));
    }
    return { value, change };
  }

  /** Records what another program has already done. The journal must hold the contents that the steps name. */
  record(request: ChangeRequest, id: string, steps: Step[]): void {
    this.store({ ...newRecord(request, steps), id, status: 'applied' }, this.blobs.read);
  }

  /** Counts contents towards the next pruning, and has them flushed soon. */
  noteStored(bytes: number): void {
    this.bytesSincePrune += bytes;
    this.upkeep ??= setTimeout(() => this.keepUp(), UPKEEP_DELAY_MS).unref();
  }

  /** Rolls back what a crash left half done. */
  recover(): void {
    if (this.records.unsettled().length > 0) this.exclusively(() => undefined);
  }

  /** The same for another process's crash, without waiting for one that is alive and writing. */
  recoverFromOthers(): void {
    if (!this.records.writers().every(isRunning)) this.exclusively(() => undefined);
  }

  prune(): void {
    this.bytesSincePrune = 0;
    this.exclusively(() => {
      const tooOld = Date.now() - this.limits.maxAgeDays * 86_400_000;
      const tooMuch = this.blobs.overflowTime(this.limits.maxMegabytes * 1e6) ?? 0;
      const until = Math.max(tooOld, Math.min(tooMuch, this.records.protectedSinceMs() - 1));
      this.database.transaction(() => {
        this.records.dropCreatedUntil(until);
        dropIdleBaselines(this.database, tooOld);
        if (!isScanning(this.database)) this.blobs.dropUsedUntil(until);
      });
      this.blobs.dropStrays(0, tooOld);
    });
  }

  /** Runs `work` while no change is being made. */
  exclusively<Value>(work: () => Value): Value {
    this.database.open();
    return this.lock.hold(() => {
      for (const record of this.records.unsettled()) {
        if (record.status === 'pending') this.rollBack(record, this.blobs.read);
        else if (isAbandoned(record)) this.settleCapture(record, []);
      }
      return work();
    });
  }

  private commit(request: ChangeRequest, { steps, content }: Staging): Change {
    const record = newRecord(request, steps);
    this.reserve.ensure();
    this.store(record, content);
    try {
      this.runnerFor(record, content).apply(steps);
      this.records.markApplied(record);
    } catch (error) {
      if (this.rollBack(record, this.blobs.read)) throw error;
      const isPending = this.records.unsettled().some(({ id }) => id === record.id);
      const next = isPending ? 'The next change tries that again.' : `Undo ${record.id} to restore the rest.`;
      const message = `The change failed part-way and could not all be taken back: ${toToolError(error).message} ${next}`;
      throw new ToolError('IO_ERROR', message, { cause: error });
    }
    return toChange(record);
  }

  private runnerFor({ id }: ChangeRecord, content: ContentSource): StepRunner {
    return new StepRunner(id, content, (steps) => this.records.noteBegun(id, steps));
  }

  /**
   * A change that cannot be wholly taken back stays on record, so that its old contents can still be reached.
   * One that waits for its disk, the keychain or the database stays pending, and is tried again.
   */
  private rollBack(record: ChangeRecord, content: ContentSource): boolean {
    let whole = false;
    try {
      if (isOutOfReach(record.steps)) return false;
      this.reserve.release();
      whole = this.runnerFor(record, content).rollBack(this.records.begunSteps(record));
    } catch (error) {
      if (isToolError(error, 'UNAVAILABLE') || systemCodeOf(error)?.startsWith('SQLITE_')) return false;
    }
    if (whole) this.records.delete(record.id);
    else this.records.markApplied({ ...record, undoOf: null });
    return whole;
  }

  private settleCapture(opened: ChangeRecord, pathsNow: string[]): Change | undefined {
    const staging = this.newStaging(() => undefined);
    const record: ChangeRecord = { ...opened, status: 'applied', steps: stepsSince(opened.steps, staging, pathsNow) };
    this.database.transaction(() => {
      this.records.delete(record.id);
      if (record.steps.length > 0) this.store(record, staging.content);
    });
    return record.steps.length > 0 ? toChange(record) : undefined;
  }

  /** The record goes in last, so it never names content that is not there. Short transactions let others write. */
  private store(record: ChangeRecord, content: ContentSource): void {
    const versions = record.steps.map(versionsToKeep);
    const putAll = (batch: FileVersion[][]): void => {
      for (const [before, after] of batch) {
        if (before) this.noteStored(this.blobs.put(before, content, record.createdMs));
        if (after) this.noteStored(this.blobs.put(after, content, record.createdMs, before));
      }
    };
    try {
      while (versions.length > BLOBS_PER_TRANSACTION)
        this.database.transaction(() => putAll(versions.splice(-BLOBS_PER_TRANSACTION)));
      this.database.transaction(() => {
        putAll(versions);
        this.records.insert(record);
      });
    } catch (error) {
      this.blobs.dropStrays(record.createdMs - FILE_CLOCK_SLACK_MS, Infinity);
      throw error;
    }
  }

  /** Flushes the journal to the disk soon after a change rather than during it, and holds it to its size. */
  private keepUp(): void {
    this.upkeep = undefined;
    try {
      this.blobs.sync();
      this.blobs.keys.ensureStored();
      this.database.open().pragma('wal_checkpoint(PASSIVE)');
      if (this.bytesSincePrune > (this.limits.maxMegabytes * 1e6) / 20) this.prune();
    } catch {
      // The next change meets the same fault, and has a caller to tell.
    }
  }
}

function newRecord(request: ChangeRequest, steps: Step[]): ChangeRecord {
  const { principal, workspace, tool, summary, undoOf, details = {} } = request;
  return {
    id: mintId('chg'),
    createdMs: Date.now(),
    pid: process.pid,
    status: 'pending',
    principal,
    workspace,
    tool,
    summary,
    undoOf: undoOf ?? null,
    undoneBy: null,
    details,
    steps,
  };
}
