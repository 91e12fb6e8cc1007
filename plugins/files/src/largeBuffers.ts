import type { Rewrite } from './versions.ts';

/** Well above the files whose bytes are remembered, and above Node's pool of small buffers. */
const LARGE_BYTES = 200_000;

/**
 * Frees the contents of large files once their change is made. They cannot be used after that.
 * The collector would leave them for dozens of edits, each of which would then have to fault in new memory.
 */
export function freeLargeContents(rewrites: readonly Rewrite[]): void {
  for (const { before, after } of rewrites) {
    for (const bytes of [before, after])
      if (bytes && bytes.length >= LARGE_BYTES) (bytes.buffer as ArrayBuffer).transfer(0);
  }
}
