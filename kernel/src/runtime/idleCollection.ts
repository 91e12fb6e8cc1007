import type * as Koffi from 'koffi';

const IDLE_MS = 200;
/** Above what small calls alone leave, since the calls after a collection are slower for a while. */
const WORTH_COLLECTING_BYTES = 10_000_000;

function reclaimableBytes(): number {
  const spaces = process.getBuiltinModule('node:v8').getHeapSpaceStatistics();
  return process.memoryUsage().external + (spaces.find((space) => space.space_name === 'new_space')?.space_size ?? 0);
}

async function collect(): Promise<void> {
  const session = new (process.getBuiltinModule('node:inspector/promises').Session)();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // It must not be closed from within its own answer.
  setImmediate(() => session.disconnect());
}

/** glibc keeps what was freed for itself until it is asked. Throws with any other C library. */
function returnFreedMemory(): void {
  const koffi = process.getBuiltinModule('node:module').createRequire(import.meta.filename)('koffi') as typeof Koffi;
  koffi.load(null).func('int malloc_trim(size_t)')(0);
}

/**
 * Frees the buffers that large calls left behind, and shrinks the young generation. V8 would let each come to 64 MB.
 * Call the result as each call ends. It may be given another time to wait.
 */
export function collectWhenIdle(isIdle: () => boolean, idleMs = IDLE_MS): (quietMs?: number) => void {
  let keptBytes = 0;
  const look = async (): Promise<void> => {
    const bytes = reclaimableBytes();
    keptBytes = Math.min(keptBytes, bytes);
    if (!isIdle() || bytes - keptBytes < WORTH_COLLECTING_BYTES) return;
    await collect();
    keptBytes = reclaimableBytes();
    if (process.platform === 'linux') returnFreedMemory();
  };
  let timer: NodeJS.Timeout | undefined;
  let dueMs = 0;
  // The timer is not moved for each call, which would cost more than a small read's policy.
  const lookOnceQuiet = (): void => {
    const leftMs = dueMs - performance.now();
    timer = leftMs > 0 ? setTimeout(lookOnceQuiet, leftMs).unref() : undefined;
    // A system that cannot do this only holds more memory.
    if (!timer) look().catch(() => undefined);
  };
  return (quietMs = idleMs) => {
    dueMs = performance.now() + quietMs;
    if (!timer) lookOnceQuiet();
  };
}
