const IDLE_MS = 200;
const WORTH_COLLECTING_BYTES = 6_000_000;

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

/**
 * Frees the buffers that large calls left behind, and shrinks the young generation. V8 would let each come to 64 MB.
 * Call the result as each call ends.
 */
export function collectWhenIdle(isIdle: () => boolean, idleMs = IDLE_MS): () => void {
  let keptBytes = 0;
  const look = async (): Promise<void> => {
    const bytes = reclaimableBytes();
    keptBytes = Math.min(keptBytes, bytes);
    if (!isIdle() || bytes - keptBytes < WORTH_COLLECTING_BYTES) return;
    await collect();
    keptBytes = reclaimableBytes();
  };
  let timer: NodeJS.Timeout | undefined;
  let lastEndMs = 0;
  // The timer is not moved for each call, which would cost more than a small read's policy.
  const lookOnceQuiet = (): void => {
    const leftMs = lastEndMs + idleMs - performance.now();
    timer = leftMs > 0 ? setTimeout(lookOnceQuiet, leftMs).unref() : undefined;
    // A Node that was built without its inspector only holds more memory.
    if (!timer) look().catch(() => undefined);
  };
  const noteEnd = (): void => {
    lastEndMs = performance.now();
    if (!timer) lookOnceQuiet();
  };
  noteEnd();
  return noteEnd;
}
