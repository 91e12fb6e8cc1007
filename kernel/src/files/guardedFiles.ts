import { closeSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Changed, DirectoryListing, Draft, Encoding, FileInfo, Files, OpenFile, TextLayout } from '@hatchway/sdk';
import { ToolError } from '@hatchway/sdk';
import { toToolError } from '../failures.ts';
import type { Journal } from '../journal/journal.ts';
import type { Authorizer } from '../runtime/authorizer.ts';
import { entryTypeOf, lstatIfPresent, openRegularFile, readAt, readWholeFile } from './disk.ts';
import { fitsJournal, GuardedDraft } from './draft.ts';
import { encodingOf, layoutOf } from './encoding.ts';
import { inFolder } from './pinning.ts';

function infoOf(path: string, stats: Stats): FileInfo {
  return {
    path,
    type: entryTypeOf(stats),
    size: stats.size,
    mode: stats.mode & 0o7777,
    modifiedMs: stats.mtimeMs,
    createdMs: stats.birthtimeMs,
    hardLinks: stats.nlink,
    linkTarget: stats.isSymbolicLink() ? readlinkSync(path) : undefined,
  };
}

class OpenedFile implements OpenFile {
  constructor(
    private readonly fd: number,
    readonly info: FileInfo,
  ) {}

  read(position: number, length: number): Buffer {
    return readAt(this.fd, position, Math.max(0, Math.min(length, this.info.size - position)));
  }

  [Symbol.dispose](): void {
    closeSync(this.fd);
  }
}

export class GuardedFiles implements Files {
  constructor(
    private readonly authorizer: Authorizer,
    private readonly journal: Journal,
    private readonly install: string,
    private readonly throwIfAborted: () => void,
  ) {}

  resolve(path: string, options?: { noFollow?: boolean }): string {
    return this.authorizer.policy.resolve(path, options?.noFollow).real;
  }

  display(realPath: string): string {
    return this.authorizer.policy.display(realPath);
  }

  isVisible(realPath: string): boolean {
    return this.authorizer.isVisible(realPath);
  }

  stat(path: string, options?: { noFollow?: boolean }): FileInfo | undefined {
    return this.reading(path, options?.noFollow, (real) => {
      const stats = lstatIfPresent(real);
      return stats && infoOf(real, stats);
    });
  }

  list(path: string): DirectoryListing {
    return this.reading(path, false, (real) => {
      if (lstatIfPresent(real)?.isDirectory() === false) {
        throw new ToolError('WRONG_TYPE', `${this.display(real)} is not a folder.`);
      }
      const all = inFolder(real, (folder) => readdirSync(folder, { withFileTypes: true }));
      const entries = all
        .filter((entry) => this.isVisible(join(real, entry.name)))
        .map((entry) => ({ name: entry.name, type: entryTypeOf(entry) }))
        .sort((one, other) => (one.name < other.name ? -1 : 1));
      return { entries, hidden: all.length - entries.length };
    });
  }

  open(path: string): OpenFile {
    return this.reading(path, false, (real) => {
      const { fd, stats } = openRegularFile(real);
      return new OpenedFile(fd, infoOf(real, stats));
    });
  }

  read(path: string): Buffer {
    return this.reading(path, false, readWholeFile);
  }

  readText(path: string): string {
    const bytes = this.read(path);
    const layout = layoutOf(bytes);
    const body = bytes.subarray(layout?.bomLength);
    return layout ? this.encodingOf(layout, body).decode(body) : body.toString();
  }

  layoutOf(head: Buffer): TextLayout | undefined {
    return layoutOf(head);
  }

  encodingOf(layout: TextLayout, body: Buffer): Encoding {
    return encodingOf(this.install, layout, body);
  }

  change<Value>(summary: string, stage: (draft: Draft) => Value | Promise<Value>): Promise<Changed<Value>> {
    const { authorizer, journal } = this;
    return journal.change({ ...authorizer.actor, summary }, authorizer.checkWrite, async (staging) => {
      const value = await stage(new GuardedDraft(staging, authorizer, journal.maxChangeBytes));
      for (const step of staging.steps) {
        if (step.op !== 'set' || step.before.type !== 'absent') continue;
        if (authorizer.policy.rootOf(step.path)?.path !== step.path) continue;
        // A new folder in its place would hide the real one when that returns.
        throw new ToolError('NOT_FOUND', `The root ${step.path} is gone. Ask the user if it was moved or unplugged.`);
      }
      // The caller has been told that the call failed, so it must not land now.
      this.throwIfAborted();
      return value;
    });
  }

  preview<Value>(stage: (draft: Draft) => Value | Promise<Value>): Promise<Value> {
    const { authorizer, journal } = this;
    return authorizer.previewing(() =>
      stage(new GuardedDraft(journal.newStaging(authorizer.checkWrite), authorizer, journal.maxChangeBytes)),
    );
  }

  async capture<Value>(
    summary: string,
    paths: readonly string[],
    action: () => Promise<Value>,
  ): Promise<Changed<Value>> {
    const { authorizer, journal } = this;
    const isWritable = (real: string): boolean => authorizer.policy.rootOf(real)?.writable === true;
    const tops = paths.map((path) => this.resolve(path, { noFollow: true })).filter(isWritable);
    const listPaths = (): string[] => {
      const disk = journal.newStaging(authorizer.checkWrite);
      return [...new Set(tops.flatMap((top) => [...disk.walk(top)]))].filter(isWritable);
    };
    if (fitsJournal(journal.newStaging(authorizer.checkWrite), listPaths(), journal.maxChangeBytes)) {
      return journal.capture({ ...authorizer.actor, summary }, listPaths, action);
    }
    authorizer.tooLargeToJournal(summary);
    return { value: await action(), change: undefined };
  }

  private reading<Value>(path: string, noFollow: boolean | undefined, read: (real: string) => Value): Value {
    const real = this.authorizer.path('read', path, noFollow);
    try {
      return read(real);
    } catch (error) {
      throw toToolError(error, this.display(real));
    }
  }
}
