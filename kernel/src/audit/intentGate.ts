import { ToolError } from '@hatchway/sdk';
import { toToolError } from '../failures.ts';

/** Each holds the id of the latest such call. Ids rise, and the main thread settles them in order. */
const SETTLED = 0;
const REFUSED = 1;
/** Some hundredths of a millisecond, which is less than sleeping and waking take. */
const LOOKS_BEFORE_SLEEP = 1000;

/**
 * Holds a tool back in its worker until the main thread has written its audit intent.
 * Meanwhile the worker wakes, validates the call and asks policy.
 */
export class IntentGate {
  private readonly cells: BigInt64Array;

  constructor(readonly memory = new SharedArrayBuffer(16)) {
    this.cells = new BigInt64Array(memory);
  }

  /** On the main thread. If `write` fails, the call is refused, and the cause is returned. */
  openAfter(callId: number, write: () => void): ToolError | undefined {
    const id = BigInt(callId);
    try {
      write();
      return undefined;
    } catch (error) {
      Atomics.store(this.cells, REFUSED, id);
      return toToolError(error);
    } finally {
      Atomics.store(this.cells, SETTLED, id);
      Atomics.notify(this.cells, SETTLED);
    }
  }

  /** On the worker. A refusal also stops earlier calls that have not passed yet. */
  pass(callId: number): void {
    for (let looks = 0; looks < LOOKS_BEFORE_SLEEP && Atomics.load(this.cells, SETTLED) < callId; looks++)
      Atomics.pause();
    for (let settled; (settled = Atomics.load(this.cells, SETTLED)) < callId;)
      Atomics.wait(this.cells, SETTLED, settled);
    if (Atomics.load(this.cells, REFUSED) >= callId)
      throw new ToolError('STATE_ERROR', 'The audit log could not be written, so the call did not run. Try again.');
  }
}
