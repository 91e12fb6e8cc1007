import type { Change } from './changes.ts';

export type EntryType = 'file' | 'directory' | 'symlink' | 'special';

export interface FileInfo {
  /** The real, absolute path. */
  path: string;
  type: EntryType;
  size: number;
  /** Permission bits. */
  mode: number;
  modifiedMs: number;
  createdMs: number;
  hardLinks: number;
  linkTarget?: string;
}

export interface DirectoryListing {
  /** Sorted by name. Links are not followed. */
  entries: { name: string; type: EntryType }[];
  /** How many entries policy keeps from this caller. */
  hidden: number;
}

export interface OpenFile extends Disposable {
  readonly info: FileInfo;
  /** Shorter than `length` only at the end of the file. */
  read(position: number, length: number): Buffer;
}

/**
 * The caller's files. Every method resolves links, asks policy, and throws a `ToolError` that names the cause.
 * A path is absolute, starts with `~`, or is relative to the first root.
 * Reads are synchronous: a plugin has a thread of its own, and is replaced if it blocks.
 */
export interface Files {
  /** The real, absolute path, which need not exist. Grants nothing. */
  resolve(path: string, options?: { noFollow?: boolean }): string;
  /** A real path as results show it: relative to the first root where it lies inside. */
  display(realPath: string): string;
  /** Whether a listing, search or diff may show this real path. Touches no disk. */
  isVisible(realPath: string): boolean;
  /** `undefined` when nothing is there. */
  stat(path: string, options?: { noFollow?: boolean }): FileInfo | undefined;
  list(path: string): DirectoryListing;
  /** Opens a regular file of any size: `using file = ctx.files.open(path)`. */
  open(path: string): OpenFile;
  /** A whole regular file of at most 256 MB. */
  read(path: string): Buffer;
  /** A whole text file in any encoding, without its byte order mark. */
  readText(path: string): string;
  /** Judges by the first 8,000 bytes of a file. `undefined` for a binary one. */
  layoutOf(head: Buffer): TextLayout | undefined;
  /** The encoding of the bytes after the byte order mark. A legacy code page is a guess. */
  encodingOf(layout: TextLayout, body: Buffer): Encoding;
  /**
   * Makes one undoable change, which lands whole or not at all, also across a crash.
   * `stage` only describes it. If a file that it read changes before the commit, `stage` runs again.
   */
  change<Value>(summary: string, stage: (draft: Draft) => Value | Promise<Value>): Promise<Changed<Value>>;
  /** Runs `stage` as `change` would, checks included, and changes nothing. */
  preview<Value>(stage: (draft: Draft) => Value | Promise<Value>): Promise<Value>;
  /**
   * Journals what another program does to these files and folders while `action` runs, even if it then fails.
   * Paths outside the writable roots are passed over. Too much to journal makes the call irreversible.
   */
  capture<Value>(summary: string, paths: readonly string[], action: () => Promise<Value>): Promise<Changed<Value>>;
}

/** How a file stores its characters, as far as its first bytes tell. */
export interface TextLayout {
  /** `undefined` for UTF-8 without a mark and for legacy code pages, which only the whole text tells apart. */
  name: string | undefined;
  bomLength: number;
  /** A line feed. Its length is that of a code unit. */
  lineFeed: Buffer;
}

export interface Encoding {
  /** Such as `UTF-8` or `Windows-1252`. */
  name: string;
  decode(bytes: Buffer): string;
  /** Characters that the encoding lacks come out as others. */
  encode(text: string): Buffer;
}

export interface Changed<Value> {
  value: Value;
  /** `undefined` when every byte stayed as it was. */
  change: Change | undefined;
}

/** A change being put together. Each method sees the result of those before it. */
export interface Draft {
  /** The real path that `read` and `write` use for this one. */
  resolve(path: string): string;
  /** What is at the path, without following a link there. */
  typeOf(path: string): EntryType | undefined;
  /** `undefined` when there is no such file. */
  read(path: string): Buffer | undefined;
  /** Creates the file and its folders, or rewrites it in place, keeping its mode and links. */
  write(path: string, content: Uint8Array, options?: { mode?: number }): void;
  makeDirectory(path: string): void;
  /** Makes a symbolic link, where nothing is yet. */
  link(path: string, target: string): void;
  /** Removes a file, a link (never its target), or a folder with all that it holds. */
  remove(path: string): void;
  /** `to` must not exist. */
  move(from: string, to: string): void;
  /** Copies a file or folder, with links as links. `to` must not exist. */
  copy(from: string, to: string): void;
}
