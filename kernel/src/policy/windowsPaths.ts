import { ToolError } from '@hatchway/sdk';

/** Drops the long-path prefix, and refuses devices and alternate data streams, which are not files in a root. */
export function normalizeWindowsPath(path: string): string {
  const plain = path
    .replaceAll('/', '\\')
    .replace(/^\\\\\?\\UNC\\/i, '\\\\')
    .replace(/^\\\\\?\\(?=[a-z]:)/i, '');
  if (/^\\(\\[.?]|\?\?)\\/.test(plain)) {
    throw new ToolError('INVALID_ARGUMENT', `${path} names a device. Name a file or folder.`);
  }
  if (plain.replace(/^[a-z]:/i, '').includes(':')) {
    throw new ToolError('INVALID_ARGUMENT', `${path} names an alternate data stream. Leave out the colon.`);
  }
  return plain;
}

const SHARE = /^\\\\[^\\]+\\[^\\]+/;

/** The `\\host\share` that a path lies on, in lower case, and under one of WSL's two names. */
export function networkShareOf(path: string): string | undefined {
  if (!path.startsWith('\\')) return undefined;
  return SHARE.exec(path)?.[0]
    .toLowerCase()
    .replace(/^\\\\wsl\$\\/, '\\\\wsl.localhost\\');
}

/** Windows mends the spelling of every part of a path but its share, so that is taken from a root on the same one. */
export function withShareOf(roots: readonly string[], path: string): string {
  const share = networkShareOf(path);
  const spelling = share && SHARE.exec(roots.find((root) => networkShareOf(root) === share) ?? '')?.[0];
  return spelling ? path.replace(SHARE, () => spelling) : path;
}

/** A name that most Windows programs cannot open, or take for another. It may be deleted but never created. */
export function isUnusableWindowsName(name: string): boolean {
  return /[<>"|?*]|[^ -\uffff]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
}
