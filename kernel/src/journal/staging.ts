import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type EntryType, isInside, ToolError } from '@hatchway/sdk';
import { entryTypeOf, holdsBytes, lstatIfPresent, readWholeFile } from '../files/disk.ts';
import { hashOf } from '../hashOf.ts';
import {
  ABSENT,
  type ContentSource,
  type FileVersion,
  fileVersion,
  readVersion,
  sameVersion,
  type SetStep,
  type Step,
  type Version,
} from './versions.ts';

/** Called before paths are staged to change. It throws to refuse. */
export type WriteCheck = (paths: Iterable<string>) => void;

/** Past this, contents are read again when they are needed, so a large tree costs little memory. */
const MAX_HELD_BYTES = 32_000_000;

/** The disk as it will be once the steps so far have run. All paths are real. */
export class Staging {
  readonly steps: Step[] = [];
  /** Whether a path may lead elsewhere after the steps than it does on the disk now. */
  mayChangeLinks = false;
  /** What each path holds at this point, by folder and name. */
  private known = new Map<string, Map<string, Version>>();
  private readonly rewritable = new Map<string, SetStep>();
  private readonly moves: { from: string; to: string }[] = [];
  private readonly sources = new Map<string, Buffer | string>();
  private readonly assumptions: (() => boolean)[] = [];
  private readonly inodes = new WeakMap<Version, string>();
  /** For each file with several names, the content that each name is to get. */
  private readonly linkedRewrites = new Map<string, Map<string, string>>();
  /** Links that are to become folders. What the disk shows through them is not theirs. */
  private readonly replacedLinks: string[] = [];
  private heldBytes = 0;

  constructor(
    private readonly storedContent: ContentSource,
    private readonly checkWrite: WriteCheck,
  ) {}

  readonly content: ContentSource = (hash) => {
    const source = this.sources.get(hash) ?? this.storedContent(hash);
    if (typeof source !== 'string') return source;
    const bytes = readWholeFile(source);
    if (hashOf(bytes) !== hash) throw new ToolError('CONFLICT', `${source} changed during the call. Try again.`);
    return bytes;
  };

  /** Whether all that was read from the disk still holds. */
  isCurrent(): boolean {
    return this.assumptions.every((holds) => holds());
  }

  /** Type and size alone, without reading the file. */
  peek(path: string): { type: EntryType; size: number } | undefined {
    const version = this.recall(path);
    if (version?.type === 'absent') return undefined;
    if (version) return { type: version.type, size: version.type === 'file' ? version.size : 0 };
    const location = this.diskLocation(path);
    const stats = location === undefined ? undefined : lstatIfPresent(location);
    return stats && { type: entryTypeOf(stats), size: stats.isFile() ? stats.size : 0 };
  }

  versionAt(path: string): Version {
    return this.recall(path) ?? this.remember(path, this.observe(this.diskLocation(path)));
  }

  children(folder: string): string[] {
    const location = this.diskLocation(folder);
    const names = new Set(
      location !== undefined && lstatIfPresent(location)?.isDirectory() ? readdirSync(location) : [],
    );
    for (const name of this.known.get(folder)?.keys() ?? []) names.add(name);
    return [...names].map((name) => join(folder, name)).filter((path) => this.peek(path));
  }

  /** The path and all under it, each folder before what it holds. Links are not followed. */
  *walk(path: string): Generator<string> {
    yield path;
    if (this.peek(path)?.type === 'directory') for (const child of this.children(path)) yield* this.walk(child);
  }

  addContent(bytes: Buffer, mode: number | undefined): FileVersion {
    const version = fileVersion(bytes, mode);
    this.sources.set(version.hash, bytes);
    return version;
  }

  set(path: string, after: Version): void {
    const before = this.versionAt(path);
    if (sameVersion(before, after)) return;
    this.checkWrite([path]);
    if (after.type === 'file') this.checkHardLinks(path, before, after);
    if (before.type === 'absent') this.makeFolders(dirname(path));
    this.mayChangeLinks ||= before.type === 'symlink' || after.type === 'symlink';
    if (before.type === 'symlink' && after.type !== 'symlink') this.replacedLinks.push(path);
    const earlier = this.rewritable.get(path);
    if (earlier && after.type === 'file') earlier.after = after;
    else {
      const step: SetStep = { op: 'set', path, before, after };
      this.steps.push(step);
      if (after.type === 'file') this.rewritable.set(path, step);
      else this.rewritable.delete(path);
    }
    this.remember(path, after);
  }

  makeFolders(path: string): void {
    const type = this.peek(path)?.type;
    if (type === undefined) this.set(path, { type: 'directory' });
    else if (type !== 'directory') throw new ToolError('WRONG_TYPE', `${path} is not a folder. Choose another path.`);
  }

  /** Every entry is checked at both ends, or moving a folder would carry a secret out from under its rule. */
  move(from: string, to: string): void {
    this.checkWrite([...this.walk(from)].flatMap((path) => [path, to + path.slice(from.length)]));
    this.makeFolders(dirname(to));
    const moved = this.recall(from);
    const kept = [...this.known].filter(([folder]) => !isInside(to, folder));
    this.known = new Map(
      kept.map(([folder, names]) => [isInside(from, folder) ? to + folder.slice(from.length) : folder, names]),
    );
    this.known.get(dirname(to))?.delete(basename(to));
    if (moved) this.remember(to, moved);
    this.remember(from, ABSENT);
    this.rewritable.clear();
    this.mayChangeLinks = true;
    this.moves.unshift({ from, to });
    this.steps.push({ op: 'move', from, to });
  }

  destroy(path: string): void {
    const entries = [...this.walk(path)];
    this.checkWrite(entries);
    for (const entry of entries) this.remember(entry, ABSENT);
    this.rewritable.clear();
    this.mayChangeLinks = true;
    this.steps.push({ op: 'destroy', path });
  }

  /** Rewriting one file through two names would keep only the last content. */
  private checkHardLinks(path: string, before: Version, after: FileVersion): void {
    const inode = this.inodes.get(before);
    if (inode === undefined) return;
    this.inodes.set(after, inode);
    const rewrites = (this.linkedRewrites.get(inode) ?? new Map<string, string>()).set(path, after.hash);
    this.linkedRewrites.set(inode, rewrites);
    const [other] = [...rewrites].find(([, hash]) => hash !== after.hash) ?? [];
    if (other === undefined) return;
    throw new ToolError(
      'CONFLICT',
      `${other} and ${path} are hard links to one file. Make all its edits under one name.`,
    );
  }

  private recall(path: string): Version | undefined {
    return this.known.get(dirname(path))?.get(basename(path));
  }

  private remember(path: string, version: Version): Version {
    const folder = dirname(path);
    this.known.getOrInsertComputed(folder, () => new Map()).set(basename(path), version);
    return version;
  }

  /** Where a path's entry is on the disk now, before the staged moves have run. */
  private diskLocation(path: string): string | undefined {
    if (this.replacedLinks.some((link) => isInside(link, path))) return undefined;
    let location = path;
    for (const { from, to } of this.moves) {
      if (isInside(to, location)) location = from + location.slice(to.length);
      else if (isInside(from, location)) return undefined;
    }
    return location;
  }

  private observe(location: string | undefined): Version {
    if (location === undefined) return ABSENT;
    const { version, bytes, inode } = readVersion(location);
    if (inode !== undefined) this.inodes.set(version, inode);
    const held = bytes && (this.heldBytes === 0 || this.heldBytes + bytes.length <= MAX_HELD_BYTES) ? bytes : undefined;
    this.heldBytes += held?.length ?? 0;
    if (version.type === 'file' && !this.sources.has(version.hash)) this.sources.set(version.hash, held ?? location);
    this.assumptions.push(
      held ? () => holdsBytes(location, held) : () => sameVersion(readVersion(location).version, version),
    );
    return version;
  }
}
