import { closeSync, constants, type Dirent, fstatSync, lstatSync, openSync, readSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { type EntryType, formatBytes, systemCodeOf, ToolError } from '@hatchway/sdk';
import { retryWhile } from '../retry.ts';
import { assertOpenedInPlace } from './pinning.ts';

/** The largest file that is read whole, edited, copied or journaled. */
export const MAX_FILE_BYTES = 256_000_000;

// Never follow a link that replaced the file, and never wait on a pipe. Windows has neither flag.
const SAFE_OPEN = constants.O_NOFOLLOW | constants.O_NONBLOCK;

const piece = /* @__PURE__ */ Buffer.allocUnsafeSlow(1 << 17);

export function entryTypeOf(entry: Stats | Dirent): EntryType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'special';
}

export function lstatIfPresent(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (systemCodeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** The disk that holds a path, or will once it is created. */
export function deviceOf(path: string): number | undefined {
  return lstatIfPresent(path)?.dev ?? (dirname(path) === path ? undefined : deviceOf(dirname(path)));
}

/** On Windows, virus scanners and indexers hold files for a moment. */
export function whenFree<Value>(operation: () => Value): Value {
  if (process.platform !== 'win32') return operation();
  return retryWhile((error) => ['EBUSY', 'EPERM'].includes(systemCodeOf(error) ?? ''), operation);
}

export function notAFile(path: string, type: EntryType): ToolError {
  const what = { directory: 'a folder', symlink: 'a link', special: 'a device, pipe or socket', file: 'a file' }[type];
  return new ToolError('WRONG_TYPE', `${path} is ${what}, not a regular file.`);
}

/** The caller closes `fd`. */
export function openRegularFile(path: string): { fd: number; stats: Stats } {
  // Opening a pipe or device can itself disturb whoever is on the other end.
  const seen = lstatSync(path);
  if (!seen.isFile()) throw notAFile(path, entryTypeOf(seen));
  return openSeenFile(path, constants.O_RDONLY);
}

/** The same, for a caller that has just seen a regular file there. */
export function openSeenFile(path: string, flags: number): { fd: number; stats: Stats } {
  const fd = whenFree(() => openSync(path, flags | SAFE_OPEN));
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw notAFile(path, entryTypeOf(stats));
    assertOpenedInPlace(fd, path);
    return { fd, stats };
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

export function readAt(fd: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  let filled = 0;
  while (filled < length) {
    const read = readSync(fd, buffer, filled, length - filled, position + filled);
    if (read === 0) return buffer.subarray(0, filled);
    filled += read;
  }
  return buffer;
}

/** `seen` is the path's `lstat`, for a caller that has just taken it. */
export function readWholeFile(path: string, seen?: Stats): Buffer {
  const { fd, stats } = seen?.isFile() ? openSeenFile(path, constants.O_RDONLY) : openRegularFile(path);
  try {
    if (stats.size > MAX_FILE_BYTES) throw fileTooLarge(path, stats.size);
    return readAt(fd, 0, stats.size);
  } finally {
    closeSync(fd);
  }
}

/**
 * Whether a file holds exactly these bytes. It reads in pieces, which spares a large file a second copy.
 * Nothing that it reads is kept, so it need not check where the open file lies.
 */
export function holdsBytes(path: string, bytes: Buffer): boolean {
  const seen = lstatIfPresent(path);
  if (!seen?.isFile() || seen.size !== bytes.length) return false;
  const fd = whenFree(() => openSync(path, constants.O_RDONLY | SAFE_OPEN));
  try {
    for (let position = 0, length; position < bytes.length; position += length) {
      length = readSync(fd, piece, 0, piece.length, position);
      const end = position + length;
      if (length === 0 || end > bytes.length || bytes.compare(piece, 0, length, position, end) !== 0) return false;
    }
    return true;
  } finally {
    closeSync(fd);
  }
}

export function fileTooLarge(path: string, size: number): ToolError {
  return new ToolError(
    'TOO_LARGE',
    `${path} is ${formatBytes(size)}; the limit for a whole file is ${formatBytes(MAX_FILE_BYTES)}.`,
  );
}
