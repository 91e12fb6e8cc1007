import { hash } from 'node:crypto';
import { formatCall, type ToolContext, ToolError } from '@hatchway/sdk';
import { LRUCache } from 'lru-cache';

interface SeenVersion {
  /** The bytes themselves, or their SHA-256. */
  content: Buffer | string;
  size: number;
  /** The caller has seen every byte before this offset. */
  seenUpTo: number;
}

const MAX_UNHASHED_FILES = 64;
const MAX_UNHASHED_BYTES = 32_000;

const versions = new LRUCache<string, SeenVersion>({ max: 5000 });
/** Comparing is quicker than hashing, so the latest small files are kept as they are. Oldest first. */
const unhashed: SeenVersion[] = [];

function keyOf(ctx: ToolContext, realPath: string): string {
  return `${ctx.principal}\0${realPath}`;
}

function sha256Of(bytes: Buffer | string): string {
  return hash('sha256', bytes);
}

function isOf({ content, size }: SeenVersion, bytes: Buffer): boolean {
  return size === bytes.length && (typeof content === 'string' ? content === sha256Of(bytes) : content.equals(bytes));
}

function keep(key: string, content: SeenVersion['content'], size: number): SeenVersion {
  const version = { content, size, seenUpTo: 0 };
  versions.set(key, version);
  const oldest = typeof content !== 'string' && unhashed.push(version) > MAX_UNHASHED_FILES && unhashed.shift();
  if (oldest) oldest.content = sha256Of(oldest.content);
  return version;
}

/** Records that the caller read or wrote a range of this version. Returns whether it now knows all of it. */
export function noteSeen(ctx: ToolContext, realPath: string, bytes: Buffer, start = 0, end = bytes.length): boolean {
  const key = keyOf(ctx, realPath);
  const content = bytes.length > MAX_UNHASHED_BYTES ? sha256Of(bytes) : bytes;
  const earlier = versions.get(key);
  const isSame = earlier && (typeof content === 'string' ? earlier.content === content : isOf(earlier, bytes));
  const version = isSame ? earlier : keep(key, content, bytes.length);
  if (start <= version.seenUpTo) version.seenUpTo = Math.max(version.seenUpTo, end);
  return version.seenUpTo === bytes.length;
}

export function hasSeen(ctx: ToolContext, realPath: string, bytes: Buffer): boolean {
  const seen = versions.get(keyOf(ctx, realPath));
  return seen !== undefined && seen.seenUpTo === seen.size && isOf(seen, bytes);
}

export interface Rewrite {
  realPath: string;
  /** `undefined` when the caller supplied all of the new content. */
  before: Buffer | undefined;
  after: Buffer;
}

/** An edit teaches the caller the new version only if it knew the old one. */
export function noteRewrites(ctx: ToolContext, rewrites: Iterable<Rewrite>): void {
  for (const { realPath, before, after } of rewrites) {
    if (!before || hasSeen(ctx, realPath, before)) noteSeen(ctx, realPath, after);
  }
}

export function requireHash(path: string, bytes: Buffer | undefined, expected: string): void {
  if (!/^[0-9a-f]{8,64}$/i.test(expected)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `expected_sha256 must be 8 to 64 hex digits. Leave it out, or get it from ${formatCall('file_info', { path })}`,
    );
  }
  if (bytes && sha256Of(bytes).startsWith(expected.toLowerCase())) return;
  const state = bytes ? 'is not the version in expected_sha256. Read it again' : 'does not exist. Omit expected_sha256';
  throw new ToolError('CONFLICT', `${path} ${state}.`);
}

/** Refuses to discard content that the caller has not seen. */
export function requireSeen(ctx: ToolContext, path: string, realPath: string, bytes: Buffer): void {
  if (bytes.length === 0 || hasSeen(ctx, realPath, bytes)) return;
  const seen = versions.get(keyOf(ctx, realPath));
  let cause = `You have not read ${path}`;
  if (seen) cause = isOf(seen, bytes) ? `You have read only part of ${path}` : `${path} has changed since you read it`;
  throw new ToolError(
    'CONFLICT',
    `${cause}. Read all of it first, or pass expected_sha256 from ${formatCall('file_info', { path })}`,
  );
}
