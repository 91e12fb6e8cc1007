import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { isInside, type Root, systemCodeOf, ToolError, toSlashes } from '@hatchway/sdk';
import { normalizeWindowsPath } from './windowsPaths.ts';

const MAX_PATH_CHARS = 4096;
export const MAX_LINK_HOPS = 40;
const EMPTY_OR_DOTTED_PART = /\/\.{0,2}(?:\/|$)/;

/** Finds the innermost root that holds a real path. */
export function rootFinder(roots: readonly Root[]): (path: string) => Root | undefined {
  const innermostFirst = roots.toSorted((one, other) => other.path.length - one.path.length);
  return (path) => innermostFirst.find((root) => isInside(root.path, path));
}

/** A path as a note names it: from the workspace, where it lies in that. */
export function nameFrom(workspace: string, path: string): string {
  return isInside(workspace, path) ? toSlashes(relative(workspace, path)) : path;
}

/** The absolute spelling of a path, without touching the disk. */
export function spellPath(path: string, base: string): string {
  if (path.includes('\0') || path.length > MAX_PATH_CHARS) {
    throw new ToolError('INVALID_ARGUMENT', `A path cannot hold a NUL or exceed ${MAX_PATH_CHARS} characters.`);
  }
  if (process.platform !== 'win32' && path.startsWith('/') && !EMPTY_OR_DOTTED_PART.test(path)) return path;
  const atHome = path === '~' || path.startsWith('~/') || path.startsWith(`~${sep}`);
  const expanded = atHome ? homedir() + path.slice(1) : path;
  return resolve(base, process.platform === 'win32' ? normalizeWindowsPath(expanded) : expanded);
}

/** Where a path really leads, even if its end does not exist yet. */
export function resolveRealPath(path: string, base: string, noFollow = false): string {
  return followLinks(spellPath(path, base), noFollow);
}

export function followLinks(absolute: string, noFollow = false, hops = 0): string {
  if (noFollow && linkTarget(absolute) !== undefined) return inRealParent(absolute, hops);
  try {
    return realpathSync.native(absolute);
  } catch (error) {
    if (dirname(absolute) === absolute) return absolute;
    if (systemCodeOf(error) === 'ELOOP' || hops > MAX_LINK_HOPS) throw loopOfLinks(absolute);
  }
  // Writing through a dangling link creates its target, so that is the path to judge.
  const candidate = inRealParent(absolute, hops);
  const target = linkTarget(candidate);
  return target === undefined ? candidate : followLinks(resolve(dirname(candidate), target), false, hops + 1);
}

export function loopOfLinks(path: string): ToolError {
  return new ToolError('IO_ERROR', `${path} is a loop of links.`);
}

function inRealParent(absolute: string, hops: number): string {
  return join(followLinks(dirname(absolute), false, hops), basename(absolute));
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    // The operation that follows meets the same error, and reports it after policy has spoken.
    return undefined;
  }
}
