import { dirname } from 'node:path';
import type { Change, ChangedPath } from '@hatchway/sdk';
import type { Actor } from '../state/actor.ts';
import type { StateDatabase } from '../state/database.ts';
import { nextMove } from './apply.ts';
import { gitFolderOf } from './gitFolders.ts';
import type { Step } from './versions.ts';

export interface ChangeDetails {
  /** Set for a command's change. `mixed` when it ran so long that a person may have saved files meanwhile. */
  command?: { startedMs: number; mixed: boolean };
  /** Set for a command's change and its undos: the git folders outside the roots that the command could write. */
  repositories?: string[];
  /** What a command's result says about its change. */
  notes?: string[];
  /** An undo of only some paths, which leaves the rest to be undone. */
  partial?: boolean;
}

export interface ChangeRecord extends Actor {
  id: string;
  /** `pending` while Hatchway writes the files; `capturing` while another program does. */
  status: 'pending' | 'capturing' | 'applied';
  summary: string;
  createdMs: number;
  pid: number;
  undoOf: string | null;
  undoneBy: string | null;
  details: ChangeDetails;
  steps: Step[];
}

export interface ChangeFilter {
  principal?: string;
  workspace?: string;
  id?: string;
  /** Only those older than this id. */
  before?: string;
  /** Only those newer than this id. */
  after?: string;
  sinceMs?: number;
  /** Only those that are neither undone nor undos. */
  standing?: boolean;
  /** Negative for no limit. */
  limit: number;
}

type Row = Omit<ChangeRecord, 'details' | 'steps'> & { details: string; steps: string };

const LISTED_PATHS = 20;
const SELECT = `SELECT id, status, principal, workspace, tool, summary, created_ms AS createdMs, pid,
  undo_of AS undoOf, undone_by AS undoneBy, details, steps FROM changes`;

function fromRow(row: Row): ChangeRecord {
  return { ...row, details: JSON.parse(row.details) as ChangeDetails, steps: JSON.parse(row.steps) as Step[] };
}

/** The table of changes. */
export class ChangeRecords {
  constructor(private readonly database: StateDatabase) {}

  insert(record: ChangeRecord): void {
    const { id, status, principal, workspace, tool, summary, createdMs, pid, undoOf, undoneBy, details, steps } =
      record;
    const facts = [id, status, principal, workspace, tool, summary, createdMs, pid, undoOf, undoneBy];
    const sql = 'INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
    this.database.run(sql, ...facts, nextMove(steps), JSON.stringify(details), JSON.stringify(steps));
  }

  noteBegun(id: string, steps: number): void {
    this.database.run('UPDATE changes SET begun_steps = ? WHERE id = ?', steps, id);
  }

  /** The steps of a pending change that may have begun. */
  begunSteps({ id, steps }: ChangeRecord): Step[] {
    const row = this.database.get<{ begun: number }>('SELECT begun_steps AS begun FROM changes WHERE id = ?', id);
    return steps.slice(0, row?.begun);
  }

  markApplied({ id, undoOf, details }: ChangeRecord): void {
    const mark = `UPDATE changes SET status = 'applied' WHERE id = ?`;
    if (undoOf === null) {
      this.database.run(mark, id);
      return;
    }
    this.database.transaction(() => {
      this.database.run(mark, id);
      // Undoing an undo puts the change that it had reversed back in force, and so on down the chain.
      let undoer: string | null = id;
      for (let target = details.partial ? null : undoOf; target !== null;) {
        const sql = `UPDATE changes SET undone_by = ? WHERE id = ?
          RETURNING iif(details ->> 'partial', NULL, undo_of) AS undoOf`;
        const next: string | null = this.database.get<{ undoOf: string | null }>(sql, undoer, target)?.undoOf ?? null;
        undoer = undoer === null ? target : null;
        target = next;
      }
    });
  }

  delete(id: string): void {
    this.database.run('DELETE FROM changes WHERE id = ?', id);
  }

  unsettled(): ChangeRecord[] {
    return this.database.all<Row>(`${SELECT} WHERE status <> 'applied'`).map(fromRow);
  }

  /** The processes that are, or were, in the middle of writing files. */
  writers(): number[] {
    const sql = `SELECT pid FROM changes WHERE status <> 'applied' AND status = 'pending'`;
    return this.database.all<{ pid: number }>(sql).map(({ pid }) => pid);
  }

  /** Newest first. */
  find(filter: ChangeFilter): ChangeRecord[] {
    const conditions = [
      `status = 'applied'`,
      filter.principal !== undefined && 'principal = @principal',
      filter.workspace !== undefined && 'workspace = @workspace',
      filter.id !== undefined && 'id = @id',
      filter.before !== undefined && 'seq < (SELECT seq FROM changes WHERE id = @before)',
      filter.after !== undefined && 'seq > (SELECT seq FROM changes WHERE id = @after)',
      filter.sinceMs !== undefined && 'created_ms >= @sinceMs',
      filter.standing && 'undo_of IS NULL AND undone_by IS NULL',
    ];
    const sql = `${SELECT} WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY seq DESC LIMIT @limit`;
    return this.database.all<Row>(sql, filter).map(fromRow);
  }

  latestSeq(): number {
    const sql = `SELECT seq FROM changes WHERE status = 'applied' ORDER BY seq DESC LIMIT 1`;
    return this.database.get<{ seq: number }>(sql)?.seq ?? 0;
  }

  /** The steps that Hatchway itself took, as opposed to commands, oldest first. */
  editsBetween(afterSeq: number, untilSeq: number): Step[] {
    const sql = `${SELECT} WHERE seq > ? AND seq <= ? AND status = 'applied' AND details -> 'command' IS NULL ORDER BY seq`;
    return this.database.all<Row>(sql, afterSeq, untilSeq).flatMap((row) => fromRow(row).steps);
  }

  /** Changes at or after this time stay whatever the size limit: the latest one, and any still being made. */
  protectedSinceMs(): number {
    const sql = `SELECT min(created_ms) AS time FROM (
      SELECT created_ms FROM changes WHERE status <> 'applied'
      UNION ALL SELECT created_ms FROM changes WHERE seq = (SELECT max(seq) FROM changes))`;
    return this.database.get<{ time: number | null }>(sql)?.time ?? Infinity;
  }

  dropCreatedUntil(timeMs: number): void {
    this.database.run('DELETE FROM changes WHERE created_ms <= ?', timeMs);
  }
}

/** Each path once. In a command's change, a `.git` folder stands for all that it holds, and comes last. */
export function changedPaths({ steps, details }: ChangeRecord): ChangedPath[] {
  const [first] = steps;
  if (first && steps.length === 1 && !details.command && !details.repositories) return [changedPathOf(first)];
  const byPath = new Map<string, ChangedPath>();
  const gitFolders = new Set<string>();
  for (const step of steps) {
    if (step.op === 'destroy' && details.command) continue;
    const changed = changedPathOf(step);
    const gitFolder = details.repositories && gitFolderOf(changed.path);
    const earlier = byPath.get(changed.path)?.action;
    if (gitFolder) gitFolders.add(gitFolder);
    else if (earlier === 'deleted' && changed.action === 'created')
      byPath.set(changed.path, { ...changed, action: 'modified' });
    else if (earlier !== 'created' || changed.action !== 'modified') byPath.set(changed.path, changed);
  }
  const folders = new Set([...byPath.keys()].map((path) => dirname(path)));
  // A file that gave way to a folder, or took a folder's place, is a change of its own.
  for (const step of steps) {
    if (step.op === 'move' || step.op === 'destroy') continue;
    if ([step.before, step.after].some(({ type }) => type === 'file' || type === 'symlink')) folders.delete(step.path);
  }
  const files = [...byPath.values()].filter(({ path }) => !folders.has(path) && !gitFolders.has(path));
  return [...files, ...[...gitFolders].map((path): ChangedPath => byPath.get(path) ?? { path, action: 'modified' })];
}

export function toChange(record: ChangeRecord): Change {
  const { id, principal, tool, summary, createdMs, undoOf, undoneBy, details, steps } = record;
  const paths = changedPaths(record);
  const unkept = steps.filter((step) => step.op === 'destroy');
  const change: Change = {
    id,
    principal,
    tool,
    summary,
    createdMs,
    paths: paths.slice(0, LISTED_PATHS),
    pathCount: paths.length,
    undoable: details.command ? unkept.length < steps.length : unkept.length === 0,
    undoOf: undoOf ?? undefined,
    undoneBy: undoneBy ?? undefined,
  };
  if (details.command && unkept.length > 0) change.unkept = unkept.slice(0, LISTED_PATHS).map(({ path }) => path);
  return change;
}

function changedPathOf(step: Step): ChangedPath {
  if (step.op === 'move') return { path: step.to, action: 'moved', movedFrom: step.from };
  if (step.op === 'destroy' || step.after.type === 'absent') return { path: step.path, action: 'deleted' };
  return { path: step.path, action: step.before.type === 'absent' ? 'created' : 'modified' };
}
