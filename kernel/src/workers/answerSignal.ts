import { availableParallelism } from 'node:os';

/** Most file calls are answered well within this. */
const WATCH_MS = 1;
/** Some hundredths of a millisecond. The event loop turns between rounds, so nothing else is held up. */
const LOOKS_PER_ROUND = 1000;

let hasSpareCore: boolean | undefined;

/**
 * Lets the main thread watch for a worker's answer for a moment, instead of going to sleep at once.
 * Waking again would add a twentieth to a small call.
 */
export class AnswerSignal {
  private readonly answered: Int32Array;
  private round: NodeJS.Immediate | undefined;
  private untilMs = 0;

  constructor(readonly memory = new SharedArrayBuffer(4)) {
    this.answered = new Int32Array(memory);
  }

  /** On the worker, once it has posted an answer. */
  raise(): void {
    Atomics.store(this.answered, 0, 1);
  }

  /** On the main thread, before it sends a call. */
  lower(): void {
    Atomics.store(this.answered, 0, 0);
  }

  watch(): void {
    if (!(hasSpareCore ??= availableParallelism() > 1)) return;
    this.untilMs = performance.now() + WATCH_MS;
    this.round ??= setImmediate(this.look);
  }

  stopWatching(): void {
    this.untilMs = 0;
  }

  private readonly look = (): void => {
    this.round = undefined;
    if (performance.now() >= this.untilMs) return;
    for (let looks = 0; looks < LOOKS_PER_ROUND; looks++) {
      if (Atomics.load(this.answered, 0) === 1) return;
      Atomics.pause();
    }
    this.round = setImmediate(this.look);
  };
}
