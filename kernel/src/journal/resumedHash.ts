import { createHash, type Hash } from 'node:crypto';
import { hashOf } from '../hashOf.ts';

const BLOCK_BYTES = 1 << 16;
const MAX_BYTES = 8_000_000;

/** A copy of the start of the last content, since its owner may change it. Only the pages in use take memory. */
let held: Buffer | undefined;
/** The hash's state after each whole block of it. */
const states: Hash[] = [];

/** SHA-256 in hex. An edit hashes a large file before and after, so what both start with is hashed only once. */
export function resumedHash(bytes: Uint8Array): string {
  const blocks = Math.floor(Math.min(bytes.length, MAX_BYTES) / BLOCK_BYTES);
  if (blocks === 0) return hashOf(bytes);
  const copy = (held ??= Buffer.allocUnsafeSlow(MAX_BYTES));
  const blockOf = (source: Uint8Array, index: number): Uint8Array =>
    source.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);

  let shared = 0;
  while (shared < Math.min(blocks, states.length) && !Buffer.compare(blockOf(copy, shared), blockOf(bytes, shared)))
    shared++;
  states.length = shared;
  const hash = states.at(-1)?.copy() ?? createHash('sha256');
  for (let index = shared; index < blocks; index++) {
    copy.set(blockOf(bytes, index), index * BLOCK_BYTES);
    states.push(hash.update(blockOf(copy, index)).copy());
  }
  return hash.update(bytes.subarray(blocks * BLOCK_BYTES)).digest('hex');
}
