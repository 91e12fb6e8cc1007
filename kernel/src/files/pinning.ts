// Policy judges a real path, and another program can then swap a folder on it for a link. Linux can say where an open
// descriptor lies and reach into an open folder, which leaves no moment for that. Elsewhere the path is checked again.
import { closeSync, constants, existsSync, openSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { systemCodeOf, ToolError } from '@hatchway/sdk';

const DESCRIPTORS = '/proc/self/fd';
/** Opens a folder that cannot be read, too. */
const O_PATH = 0o10000000;
let canPin: boolean | undefined;

function pins(): boolean {
  return (canPin ??= process.platform === 'linux' && existsSync(DESCRIPTORS));
}

function becameLink(folder: string): ToolError {
  return new ToolError('CONFLICT', `${folder} became a link during the call. Try again.`);
}

/** Some Windows disks, such as RAM disks and cloud drives, cannot tell a real path. Only the system can expand a short name. */
function realPathOfFolder(folder: string, entry: string): string {
  try {
    return realpathSync.native(folder);
  } catch (error) {
    if (!['UNKNOWN', 'EISDIR'].includes(systemCodeOf(error) ?? '') || /~\d/.test(entry)) throw error;
    return realpathSync(folder);
  }
}

function assertStillReal(folder: string, entry: string): void {
  if (realPathOfFolder(folder, entry) !== folder) throw becameLink(folder);
}

function assertFoundIn(found: string, folder: string): void {
  if (found === folder) return;
  // A disk that ignores letter case may give either spelling.
  if (found.toLowerCase() !== folder.toLowerCase()) throw becameLink(folder);
  assertStillReal(folder, folder);
}

/** Throws unless the file that was opened as `path` lies in that path's folder. */
export function assertOpenedInPlace(fd: number, path: string): void {
  const found = pins() ? readlinkSync(`${DESCRIPTORS}/${fd}`) : undefined;
  if (found === undefined) assertStillReal(dirname(path), path);
  else if (found !== path) assertFoundIn(dirname(found), dirname(path));
}

/** Gives `work` a path that leads to this very folder. */
export function inFolder<Value>(folder: string, work: (pinned: string) => Value, entry = folder): Value {
  if (!pins()) {
    assertStillReal(folder, entry);
    return work(folder);
  }
  const fd = openSync(folder, O_PATH | constants.O_DIRECTORY);
  const pinned = `${DESCRIPTORS}/${fd}`;
  try {
    assertFoundIn(readlinkSync(pinned), folder);
    return work(pinned);
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    if (failure.path) failure.path = failure.path.replace(new RegExp(`^${pinned}\\b`), () => folder);
    failure.message = failure.message.replace(new RegExp(`${pinned}\\b`, 'g'), () => folder);
    throw error;
  } finally {
    closeSync(fd);
  }
}

/** Gives `work` a path that leads to this entry of this very folder. */
export function atEntry<Value>(path: string, work: (pinned: string) => Value): Value {
  return inFolder(dirname(path), (folder) => work(pins() ? `${folder}/${basename(path)}` : path), path);
}
