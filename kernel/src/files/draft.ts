import { basename, dirname, join } from 'node:path';
import { type Draft, type EntryType, formatBytes, isInside, type PathEffect, ToolError } from '@hatchway/sdk';
import { isRespelling } from '../journal/apply.ts';
import { canJournal } from '../journal/capture.ts';
import type { Staging } from '../journal/staging.ts';
import { isUnusableWindowsName } from '../policy/windowsPaths.ts';
import type { Authorizer } from '../runtime/authorizer.ts';
import { deviceOf, fileTooLarge, MAX_FILE_BYTES, notAFile } from './disk.ts';
import { DraftPaths } from './draftPaths.ts';

const MAX_CHANGE_ENTRIES = 100_000;

/** Whether the journal can hold these entries. It stops at the first one too many. */
export function fitsJournal(staging: Staging, paths: Iterable<string>, maxBytes: number): boolean {
  let entries = 0;
  let bytes = 0;
  for (const path of paths) {
    const entry = staging.peek(path);
    bytes += entry?.size ?? 0;
    if (!canJournal(entry) || bytes > maxBytes || ++entries > MAX_CHANGE_ENTRIES) return false;
  }
  return true;
}

/** What a plugin stages a change through: its paths pass policy, then become journal steps. */
export class GuardedDraft implements Draft {
  private readonly paths: DraftPaths;

  constructor(
    private readonly staging: Staging,
    private readonly authorizer: Authorizer,
    private readonly maxChangeBytes: number,
  ) {
    this.paths = new DraftPaths(authorizer.policy, staging, authorizer.takeResolvedPaths());
  }

  resolve(path: string): string {
    return this.paths.resolve(path).real;
  }

  typeOf(path: string): EntryType | undefined {
    return this.staging.peek(this.judged('read', path, true))?.type;
  }

  read(path: string): Buffer | undefined {
    const real = this.judged('read', path);
    const version = this.staging.versionAt(real);
    if (version.type === 'absent') return undefined;
    if (version.type !== 'file') throw notAFile(this.show(real), version.type);
    return this.staging.content(version.hash);
  }

  write(path: string, content: Uint8Array, options?: { mode?: number }): void {
    const real = this.judged('write', path);
    if (content.length > MAX_FILE_BYTES) throw fileTooLarge(this.show(real), content.length);
    const current = this.staging.versionAt(real);
    if (current.type === 'absent') this.assertUsableName(real);
    else if (current.type !== 'file') throw notAFile(this.show(real), current.type);
    const mode = options?.mode ?? (current.type === 'file' ? current.mode : undefined);
    const bytes = Buffer.isBuffer(content) ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
    this.staging.set(real, this.staging.addContent(bytes, mode));
  }

  makeDirectory(path: string): void {
    const real = this.judged('write', path);
    this.assertUsableName(real);
    this.staging.makeFolders(real);
  }

  link(path: string, target: string): void {
    this.staging.set(this.vacant(path), { type: 'symlink', target });
  }

  remove(path: string): void {
    const real = this.removable(path);
    if (fitsJournal(this.staging, this.staging.walk(real), this.maxChangeBytes)) {
      const entries = [...this.staging.walk(real)];
      this.authorizer.realPaths('write', entries);
      for (const entry of entries.reverse()) this.staging.set(entry, { type: 'absent' });
    } else {
      this.authorizer.tooLargeToJournal(`delete ${real}`);
      this.staging.destroy(real);
    }
  }

  move(from: string, to: string): void {
    const source = this.removable(from);
    // Resolving would give back the old letter case, where the disk ignores case.
    const respelled = join(dirname(source), basename(to));
    const recased = isRespelling(source, respelled) && this.judged('write', to, true) === source;
    const target = recased ? respelled : this.vacant(to, source);
    // A file that a rule hides could otherwise be read under its new name.
    this.authorizer.realPaths('read', this.staging.walk(source));
    if (deviceOf(dirname(source)) === deviceOf(dirname(target))) this.staging.move(source, target);
    else {
      // No system renames across disks.
      this.copyEntries(source, target);
      this.remove(source);
    }
  }

  copy(from: string, to: string): void {
    const source = this.existing(this.judged('read', from));
    this.copyEntries(source, this.vacant(to, source));
  }

  private copyEntries(source: string, target: string): void {
    if (!fitsJournal(this.staging, this.staging.walk(source), this.maxChangeBytes)) {
      const limits = `${formatBytes(this.maxChangeBytes)}, ${MAX_CHANGE_ENTRIES} entries, and ${formatBytes(MAX_FILE_BYTES)} a file`;
      throw new ToolError(
        'TOO_LARGE',
        `${this.show(source)} holds a special file or is past the limits of a copy (${limits}).`,
      );
    }
    const entries = [...this.staging.walk(source)];
    const copyOf = (entry: string): string => target + entry.slice(source.length);
    this.authorizer.realPaths('read', entries);
    this.authorizer.realPaths('write', entries.map(copyOf));
    for (const entry of entries) {
      const version = this.staging.versionAt(entry);
      // A folder must be writable for its copy to be filled.
      this.staging.set(
        copyOf(entry),
        version.type === 'directory' ? { ...version, mode: (version.mode ?? 0o755) | 0o700 } : version,
      );
    }
  }

  private judged(kind: PathEffect['kind'], path: string, noFollow = false): string {
    return this.authorizer.path(kind, path, noFollow, this.paths);
  }

  private show(real: string): string {
    return this.authorizer.policy.display(real);
  }

  private existing(real: string): string {
    if (!this.staging.peek(real))
      throw new ToolError('NOT_FOUND', `${this.show(real)} does not exist. Check the path.`);
    return real;
  }

  private removable(path: string): string {
    const real = this.existing(this.judged('write', path, true));
    const root = this.authorizer.policy.roots.find((candidate) => isInside(real, candidate.path));
    if (root)
      throw new ToolError('DENIED', `${root.path} is a root, which cannot be moved or deleted. Name what is in it.`);
    return real;
  }

  private vacant(path: string, source?: string): string {
    const real = this.judged('write', path, true);
    if (this.staging.peek(real)) {
      throw new ToolError(
        'ALREADY_EXISTS',
        `${this.show(real)} already exists. Give the full new path, or delete it first.`,
      );
    }
    if (source !== undefined && isInside(source, real))
      throw new ToolError('INVALID_ARGUMENT', `${this.show(source)} cannot go inside itself.`);
    this.assertUsableName(real);
    return real;
  }

  private assertUsableName(real: string): void {
    if (process.platform !== 'win32') return;
    for (let path = real; dirname(path) !== path && !this.staging.peek(path); path = dirname(path)) {
      if (isUnusableWindowsName(basename(path))) {
        throw new ToolError('INVALID_ARGUMENT', `Windows does not allow the name "${basename(path)}". Choose another.`);
      }
    }
  }
}
