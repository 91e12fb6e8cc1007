import {
  closeSync,
  existsSync,
  fsync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '@hatchway/sdk';
import { hashOf } from '../hashOf.ts';
import type { StateDatabase } from '../state/database.ts';
import { applyPatch, makePatch } from './bytePatch.ts';
import { PINNED_HASHES } from './commands/retention.ts';
import type { JournalKeys } from './keys.ts';
import type { ContentSource, FileVersion } from './versions.ts';

/** Larger contents are quicker as files than as rows. */
const MAX_INLINE_BYTES = 64_000;
/** How many differences may stand on one whole copy. Reading applies each in turn. */
const MAX_PATCHES = 32;

interface Link {
  hash: string;
  /** As stored, before encryption. */
  size: number;
  base: string | null;
  key: string;
  usedMs: number;
}

/** File contents by hash, encrypted. Each is stored once, with the time of the last change that needs it. */
export class BlobStore {
  private readonly folder: string;
  private unsynced: string[] = [];

  constructor(
    private readonly database: StateDatabase,
    readonly keys: JournalKeys,
  ) {
    this.folder = join(database.home, 'journal');
  }

  /** Returns the bytes that it added. A large file is kept as its difference from `base`, which was put just before. */
  put({ hash, size }: FileVersion, content: ContentSource, usedMs: number, base?: FileVersion): number {
    if (!base && size <= MAX_INLINE_BYTES && this.touchIfPlain(hash, usedMs)) return 0;
    const chain = this.touch(hash, usedMs);
    // A copy whose key cannot be had is replaced, unless it is the only source there is.
    if (this.isIntact(chain) && (content === this.read || chain.every(({ key }) => this.keys.opens(key)))) return 0;

    const bytes = content(hash);
    const inline = size <= MAX_INLINE_BYTES;
    const canPatch = !inline && base && chain.length === 0 && this.lengthOfChain(base.hash) <= MAX_PATCHES;
    const patch = canPatch ? makePatch(content(base.hash), bytes, MAX_INLINE_BYTES) : undefined;
    const data = inline ? bytes : patch;
    if (!data) this.writeFile(hash, this.keys.seal(hash, bytes));
    const stored = data?.length ?? size;
    const sql = 'INSERT OR REPLACE INTO blobs (hash, size, used_ms, base, key, data) VALUES (?, ?, ?, ?, ?, ?)';
    this.database.run(
      sql,
      hash,
      stored,
      chain[0]?.usedMs ?? usedMs,
      patch ? base?.hash : null,
      this.keys.current,
      data ? this.keys.seal(hash, data) : null,
    );
    return stored;
  }

  readonly read: ContentSource = (hash) => {
    const bytes = this.assemble(hash);
    if (bytes && hashOf(bytes) === hash) return bytes;
    throw new ToolError('STATE_ERROR', "The journal's copy of a file is missing or damaged, so nothing was changed.");
  };

  private assemble(hash: string): Buffer | undefined {
    const sql = 'SELECT base, data FROM blobs WHERE hash = ?';
    const row = this.database.get<{ base: string | null; data: Buffer | null }>(sql, hash);
    const path = join(this.folder, hash);
    if (!row?.data) return existsSync(path) ? this.keys.unseal(hash, readFileSync(path)) : undefined;
    const data = this.keys.unseal(hash, row.data);
    if (!data || row.base === null) return data;
    const base = this.assemble(row.base);
    return base && applyPatch(base, data);
  }

  /** One statement for the usual old content: a small file that an earlier change stored whole, under this key. */
  private touchIfPlain(hash: string, usedMs: number): boolean {
    const sql = 'UPDATE blobs SET used_ms = max(used_ms, ?) WHERE hash = ? AND base IS NULL AND key = ?';
    return this.database.run(sql, usedMs, hash, this.keys.current).changes > 0;
  }

  /** Marks a content as needed, with each that it is built on, and lists them. Empty if it is not stored. */
  private touch(hash: string, usedMs: number): Link[] {
    const link = this.database.get<Link>(
      'SELECT hash, size, base, key, used_ms AS usedMs FROM blobs WHERE hash = ?',
      hash,
    );
    if (!link) return [];
    if (link.usedMs < usedMs)
      this.database.run('UPDATE blobs SET used_ms = ? WHERE hash = ?', (link.usedMs = usedMs), hash);
    return link.base === null ? [link] : [link, ...this.touch(link.base, usedMs)];
  }

  private lengthOfChain(hash: string): number {
    const sql = `WITH RECURSIVE chain(hash) AS (SELECT ? UNION ALL SELECT base FROM blobs JOIN chain USING (hash))
      SELECT count(hash) AS length FROM chain`;
    return this.database.get<{ length: number }>(sql, hash)?.length ?? Infinity;
  }

  private isIntact(chain: Link[]): boolean {
    const whole = chain.at(-1);
    return whole?.base === null && (whole.size <= MAX_INLINE_BYTES || existsSync(join(this.folder, whole.hash)));
  }

  private writeFile(hash: string, bytes: Buffer): void {
    const path = join(this.folder, hash);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.part`, bytes, { mode: 0o600 });
    renameSync(`${path}.part`, path);
    this.unsynced.push(path);
  }

  /** Starts flushing new files to the disk, off this thread. */
  sync(): void {
    for (const path of this.unsynced.splice(0).filter((file) => existsSync(file))) {
      const fd = openSync(path, 'r+');
      fsync(fd, () => closeSync(fd));
    }
  }

  /** The time at or before which blobs must go for the rest to fit, if they do not. */
  overflowTime(maxBytes: number): number | undefined {
    return this.database.get<{ usedMs: number }>(
      `SELECT usedMs FROM (SELECT used_ms AS usedMs, sum(size) OVER (ORDER BY used_ms DESC) AS total FROM blobs)
       WHERE total > ? LIMIT 1`,
      maxBytes,
    )?.usedMs;
  }

  /**
   * Removes files that a failed or killed transaction wrote between two times. Files are only added inside one.
   * Others may belong to a database that the user has moved away to repair it.
   */
  dropStrays(fromMs: number, untilMs: number): void {
    if (!existsSync(this.folder)) return;
    this.database.transaction(() => {
      for (const name of readdirSync(this.folder)) {
        if (this.database.get('SELECT 1 FROM blobs WHERE hash = ?', name)) continue;
        const stats = statSync(join(this.folder, name));
        if (stats.isFile() && stats.mtimeMs >= fromMs && stats.mtimeMs <= untilMs) rmSync(join(this.folder, name));
      }
    });
  }

  dropUsedUntil(timeMs: number): void {
    const dropped = this.database.all<{ hash: string; size: number }>(
      `DELETE FROM blobs WHERE used_ms <= ? AND hash NOT IN (${PINNED_HASHES}) RETURNING hash, size`,
      timeMs,
    );
    for (const { hash, size } of dropped) if (size > MAX_INLINE_BYTES) rmSync(join(this.folder, hash), { force: true });
  }
}
