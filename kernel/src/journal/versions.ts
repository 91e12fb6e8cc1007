import { lstatSync, readlinkSync } from 'node:fs';
import { entryTypeOf, lstatIfPresent, notAFile, readWholeFile } from '../files/disk.ts';
import { resumedHash } from './resumedHash.ts';

export interface FileVersion {
  type: 'file';
  hash: string;
  size: number;
  /** Absent for a new file, which gets the system's default. */
  mode?: number;
}

/** What is at a path at one moment. */
export type Version =
  FileVersion | { type: 'absent' } | { type: 'directory'; mode?: number } | { type: 'symlink'; target: string };

export interface SetStep {
  op: 'set';
  path: string;
  before: Version;
  after: Version;
}

/** A change is a list of these, stored as JSON. `destroy` removes what was too large to keep. */
export type Step = SetStep | { op: 'move'; from: string; to: string } | { op: 'destroy'; path: string };

/** The bytes of a file version, by its hash. */
export type ContentSource = (hash: string) => Buffer;

export const ABSENT: Version = { type: 'absent' };

export function fileVersion(bytes: Uint8Array, mode?: number): FileVersion {
  return { type: 'file', hash: resumedHash(bytes), size: bytes.length, mode };
}

/** `inode` is given for a file that has several names. */
export function readVersion(path: string): { version: Version; bytes?: Buffer; inode?: string } {
  const stats = lstatIfPresent(path);
  if (!stats) return { version: ABSENT };
  const type = entryTypeOf(stats);
  const mode = stats.mode & 0o7777;
  if (type === 'special') throw notAFile(path, type);
  if (type === 'directory') return { version: { type, mode } };
  if (type === 'symlink') return { version: { type, target: readlinkSync(path) } };
  const bytes = readWholeFile(path, stats);
  return { version: fileVersion(bytes, mode), bytes, inode: stats.nlink > 1 ? inodeOf(path) : undefined };
}

// Windows' file ids do not fit a number.
function inodeOf(path: string): string {
  const { dev, ino } = lstatSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

export function sameVersion(one: Version, other: Version): boolean {
  if (one.type === 'file' && other.type === 'file') return one.hash === other.hash && sameMode(one.mode, other.mode);
  if (one.type === 'directory' && other.type === 'directory') return sameMode(one.mode, other.mode);
  if (one.type === 'symlink' && other.type === 'symlink') return one.target === other.target;
  return one.type === other.type;
}

/** Windows keeps only whether a file can be written. */
const KEPT_MODE_BITS = process.platform === 'win32' ? 0o200 : 0o7777;

function sameMode(one: number | undefined, other: number | undefined): boolean {
  return one === undefined || other === undefined || ((one ^ other) & KEPT_MODE_BITS) === 0;
}

export function pathsOf(step: Step): string[] {
  return step.op === 'move' ? [step.from, step.to] : [step.path];
}

/** The old content, to restore it, and the new one, to show it and as the base for merging later edits. */
export function versionsToKeep(step: Step): FileVersion[] {
  return step.op === 'set' ? [step.before, step.after].filter((version) => version.type === 'file') : [];
}
