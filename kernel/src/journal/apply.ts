import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { ToolError } from '@hatchway/sdk';
import { lstatIfPresent, openSeenFile, whenFree } from '../files/disk.ts';
import { atEntry, inFolder } from '../files/pinning.ts';
import {
  type ContentSource,
  type FileVersion,
  pathsOf,
  readVersion,
  sameVersion,
  type SetStep,
  type Step,
  type Version,
} from './versions.ts';

const OWNER_WRITES = 0o200;

/** The index of the first move at or after `start`, or the number of steps. */
export function nextMove(steps: readonly Step[], start = 0): number {
  let index = start;
  while (index < steps.length && steps[index]?.op !== 'move') index++;
  return index;
}

/** Whether there is something to restore, in folders that are all gone, as when their disk is unplugged. */
export function isOutOfReach(steps: readonly Step[]): boolean {
  if (steps.every((step) => step.op === 'set' && step.before.type === 'absent')) return false;
  const paths = new Set(steps.flatMap(pathsOf));
  const folders = [...paths].map((path) => dirname(path)).filter((folder) => !paths.has(folder));
  return folders.length > 0 && !folders.some((folder) => lstatIfPresent(folder));
}

/**
 * Carries out one change's steps on the disk, or takes back however many of them ran.
 * A file's content tells whether a write ran, but two swapped names look the same before and after.
 * So around each move, `noteBegun` stores how many steps may have begun.
 */
export class StepRunner {
  private ownFolders: ReadonlySet<string> = new Set();

  constructor(
    private readonly changeId: string,
    private readonly content: ContentSource,
    private readonly noteBegun: (steps: number) => void,
  ) {}

  apply(steps: readonly Step[]): void {
    this.ownFolders = foldersOf(steps);
    for (const [index, step] of steps.entries()) {
      if (step.op === 'set') this.replace(step.path, step.before, step.after);
      else if (step.op === 'move') {
        this.noteBegun(index + 1);
        move(step.from, step.to);
        this.noteBegun(nextMove(steps, index + 1));
      } else atEntry(step.path, (entry) => fs.rmSync(entry, { recursive: true, maxRetries: 3 }));
    }
  }

  /** Takes the steps that may have begun. Returns false if it left a file alone because someone else has changed it since. */
  rollBack(steps: readonly Step[]): boolean {
    this.ownFolders = foldersOf(steps);
    // A path's earliest step decides: a later one that never ran finds a content that it does not know.
    const restored = new Map<string, boolean>();
    for (const [index, step] of [...steps.entries()].reverse()) {
      if (step.op === 'set') restored.set(step.path, this.rollBackSet(step));
      else if (step.op === 'move') {
        this.noteBegun(index + 1);
        const { from, to } = step;
        if (lstatIfPresent(to) && (!lstatIfPresent(from) || isRespelling(to, from))) move(to, from);
        this.noteBegun(index);
      }
    }
    return [...restored.values()].every(Boolean);
  }

  private rollBackSet({ path, before, after }: SetStep): boolean {
    if (lstatIfPresent(this.temporaryPath(path))) atEntry(this.temporaryPath(path), fs.unlinkSync);
    const { version, bytes } = readVersion(path);
    if (sameVersion(version, before)) return true;
    if (version.type === 'directory' && before.type !== 'directory' && fs.readdirSync(path).length > 0) return true;
    const rewritten = before.type === 'file' && after.type === 'file';
    const halfReplaced = version.type === 'absent' && !rewritten && lstatIfPresent(dirname(path)) !== undefined;
    const torn =
      rewritten && bytes !== undefined && isMixOf(bytes, this.content(before.hash), this.content(after.hash));
    if (!sameVersion(version, after) && !torn && !halfReplaced)
      return version.type !== 'file' && before.type !== 'file';
    this.replace(path, version, before);
    return true;
  }

  private replace(path: string, current: Version, wanted: Version): void {
    if (current.type === 'file' && wanted.type === 'file') {
      this.rewrite(path, current, wanted);
      return;
    }
    if (current.type === 'directory' && wanted.type === 'directory') {
      if (wanted.mode !== undefined) setFolderMode(path, wanted.mode);
      return;
    }
    const folder = dirname(path);
    const mode = this.ownFolders.has(folder) ? fs.lstatSync(folder).mode : OWNER_WRITES;
    // A read-only folder that is itself being deleted or restored is opened for the moment. Any other stays shut.
    const isShut = (mode & OWNER_WRITES) === 0;
    if (isShut) setFolderMode(folder, mode | OWNER_WRITES);
    try {
      atEntry(path, (entry) => this.exchange(entry, current, wanted));
    } finally {
      if (isShut) setFolderMode(folder, mode);
    }
  }

  private exchange(path: string, current: Version, wanted: Version): void {
    if (current.type === 'directory') whenFree(() => fs.rmdirSync(path));
    else if (current.type !== 'absent') whenFree(() => fs.unlinkSync(path));

    if (wanted.type === 'file') this.create(path, wanted);
    else if (wanted.type === 'symlink') fs.symlinkSync(wanted.target, path, linkTypeFor(wanted.target));
    else if (wanted.type === 'directory') {
      fs.mkdirSync(path);
      if (wanted.mode !== undefined) fs.chmodSync(path, wanted.mode);
    }
  }

  /** In place, which keeps hard links, owner, ACLs and creation time. The journal holds the recovery copy. */
  private rewrite(path: string, current: FileVersion, wanted: FileVersion): void {
    if (current.hash !== wanted.hash) {
      const bytes = this.content(wanted.hash);
      const { fd, stats } = openSeenFile(path, fs.constants.O_RDWR);
      try {
        fs.writeFileSync(fd, bytes);
        if (bytes.length < stats.size) fs.ftruncateSync(fd, bytes.length);
      } finally {
        fs.closeSync(fd);
      }
    }
    const { mode } = wanted;
    if (mode !== undefined && mode !== current.mode) atEntry(path, (entry) => fs.chmodSync(entry, mode));
  }

  private create(path: string, { hash, mode }: FileVersion): void {
    const temporary = this.temporaryPath(path);
    fs.writeFileSync(temporary, this.content(hash), { flag: 'wx', mode });
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    rename(temporary, path);
  }

  private temporaryPath(path: string): string {
    return join(dirname(path), `.${this.changeId}.tmp`);
  }
}

/** The folders that the steps create or remove. */
function foldersOf(steps: readonly Step[]): Set<string> {
  const folders = new Set<string>();
  for (const step of steps)
    if (step.op === 'set' && (step.before.type === 'directory' || step.after.type === 'directory'))
      folders.add(step.path);
  return folders;
}

function setFolderMode(folder: string, mode: number): void {
  inFolder(folder, (pinned) => fs.chmodSync(pinned, mode));
}

function move(from: string, to: string): void {
  const respelling = isRespelling(from, to);
  atEntry(from, (source) => atEntry(to, (target) => rename(source, target, respelling)));
}

function rename(from: string, to: string, respelling = false): void {
  if (!respelling && lstatIfPresent(to)) {
    throw new ToolError('CONFLICT', `${to} appeared during the call. Try again.`);
  }
  whenFree(() => fs.renameSync(from, to));
}

/** Whether two paths differ only in letter case and name one entry, as on most Windows and macOS disks. */
export function isRespelling(from: string, to: string): boolean {
  if (from === to || from.toLowerCase() !== to.toLowerCase() || !lstatIfPresent(to)) return false;
  return fs.realpathSync.native(from) === fs.realpathSync.native(to);
}

// Windows lets any user make a junction, but few make a symbolic link.
function linkTypeFor(target: string): 'junction' | undefined {
  return /^[a-z]:\\/i.test(target) && lstatIfPresent(target)?.isDirectory() ? 'junction' : undefined;
}

/** An interrupted rewrite leaves each byte from one of the two versions. A person's edit does not. */
function isMixOf(bytes: Buffer, one: Buffer, other: Buffer): boolean {
  return (
    bytes.length >= Math.min(one.length, other.length) &&
    bytes.every((byte, at) => byte === one[at] || byte === other[at])
  );
}
