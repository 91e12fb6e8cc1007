import { join } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { messageOf, systemCodeOf, ToolError } from '@hatchway/sdk';
import type { BirpcReturn } from 'birpc';
import type { Piscina } from 'piscina';
import { IntentGate } from '../audit/intentGate.ts';
import type { Access } from '../policy/access.ts';
import { holdTree } from '../processes/jobObjects.ts';
import { killProcess } from '../processes/liveness.ts';
import { AnswerSignal } from './answerSignal.ts';
import { type AnswerMessage, packCall, unpackAnswer } from './callMessages.ts';
import {
  type CallResult,
  connect,
  type HookRequest,
  type MainApi,
  type Result,
  type WorkerApi,
  type WorkerCall,
  type WorkerTask,
} from './protocol.ts';

export type MainServices = Omit<MainApi, 'adopt'>;

/** Exactly one of these is called. */
export interface AnswerListener {
  answered(result: CallResult): void;
  failed(error: unknown): void;
}

const DISPOSE_GRACE_MS = 1000;

/** A piscina pool of one thread, which starts booting at once. */
export async function createPool(install: string, maxMegabytes: number): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  // Each thread's output is piped to these, and Node would warn of a leak at the eleventh.
  for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);
  const pool = new Piscina({
    filename: join(install, 'plugin-thread.cjs'),
    minThreads: 1,
    maxThreads: 1,
    // Otherwise the timers of a plugin with no call in hand would freeze.
    atomics: 'disabled',
    recordTiming: false,
    // Left to itself, each thread's young generation grows to 32 MB and stays there.
    resourceLimits: { maxOldGenerationSizeMb: maxMegabytes, maxYoungGenerationSizeMb: 3 },
  });
  // The running task fails with the same error.
  pool.on('error', () => undefined);
  return pool;
}

/**
 * One life of one plugin's thread. The pool runs a single task that lasts as long as the thread, and calls
 * travel over a port beside it, which also carries cancellation and the plugin's requests back.
 */
export class PluginWorker {
  readonly intentGate = new IntentGate();
  private readonly answerSignal = new AnswerSignal();
  private readonly rpc: BirpcReturn<WorkerApi, MainApi>;
  /** A negative id names a tree. On Windows this thread holds it, with the function that ends it. */
  private readonly adopted = new Map<number, (() => void) | undefined>();
  private readonly channel = new MessageChannel();
  private readonly unanswered = new Map<number, AnswerListener>();
  private knownAccess: Access | undefined;
  private hooksInFlight = 0;
  private onIdle: (() => void) | undefined;
  private retired = false;
  private ended = false;

  constructor(
    private readonly pool: Promise<Piscina>,
    private readonly task: Omit<WorkerTask, 'port' | 'shared'>,
    services: MainServices,
    /** Called once, when this worker can take no more calls because of a fault. */
    private readonly onFault: (cause: string) => void,
  ) {
    const { port1, port2 } = this.channel;
    const adopt = (pid: number, adopted: boolean): void => {
      this.adopted.get(pid)?.();
      if (adopted) this.adopted.set(pid, pid < 0 && process.platform === 'win32' ? holdTree(-pid) : undefined);
      else this.adopted.delete(pid);
    };
    this.rpc = connect<WorkerApi, MainApi>(port1, { ...services, adopt }, (answer: AnswerMessage) =>
      this.receive(answer),
    );
    const shared = { intentGate: this.intentGate.memory, answerSignal: this.answerSignal.memory };
    pool
      .then((started) => started.run({ ...task, port: port2, shared }, { transferList: [port2] as never }))
      .catch((error: unknown) => {
        const outOfMemory = systemCodeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY';
        const cause = outOfMemory ? 'ran out of memory' : `crashed (${messageOf(error)})`;
        this.retire(cause);
        this.end(cause);
      });
  }

  /** The caller goes on to `expect` the answer, before it returns to the event loop. */
  send(call: WorkerCall): void {
    if (this.ended) throw new ToolError('PLUGIN_FAILED', `The ${this.task.pluginId} plugin has been shut down.`);
    this.answerSignal.lower();
    this.channel.port1.postMessage(packCall(call, this.knownAccess));
    this.knownAccess = call.access;
  }

  expect(callId: number, listener: AnswerListener): void {
    // With several calls in flight, other threads need the cores.
    if (this.unanswered.size === 0) this.answerSignal.watch();
    else this.answerSignal.stopWatching();
    this.unanswered.set(callId, listener);
  }

  async hook(request: HookRequest): Promise<Result<unknown>> {
    this.hooksInFlight++;
    try {
      return await this.rpc.$call('hook', request);
    } finally {
      this.hooksInFlight--;
      this.noteIfIdle();
    }
  }

  configure(pluginSettings: Record<string, unknown>): void {
    if (!this.ended) void this.rpc.$callEvent('configure', pluginSettings);
  }

  /** Closes once the calls in hand have ended. */
  async drain(): Promise<void> {
    if (this.callsInFlight > 0) await new Promise<void>((resolve) => (this.onIdle = resolve));
    await this.close();
  }

  cancel(callId: number): void {
    if (!this.ended) void this.rpc.$callEvent('cancel', callId);
  }

  /** Gives up on a worker with a call that will not end. Its other calls may finish while it still answers. */
  abandon(graceMs: number): void {
    const cause = 'stopped answering';
    if (this.retired) return;
    this.retire(cause);
    const othersRunning = this.callsInFlight > 1;
    setTimeout(() => this.end(cause), othersRunning ? graceMs : 0).unref();
  }

  async close(): Promise<void> {
    this.retired = true;
    if (this.ended) return;
    const grace = new Promise((resolve) => setTimeout(resolve, DISPOSE_GRACE_MS).unref());
    await Promise.race([this.rpc.$call('dispose').catch(() => undefined), grace]);
    this.end('was shut down');
  }

  private get callsInFlight(): number {
    return this.unanswered.size + this.hooksInFlight;
  }

  private receive(answer: AnswerMessage): void {
    const listener = this.unanswered.get(answer[0]);
    this.unanswered.delete(answer[0]);
    listener?.answered(unpackAnswer(answer));
    this.noteIfIdle();
  }

  private noteIfIdle(): void {
    if (this.onIdle && this.callsInFlight === 0) this.onIdle();
  }

  private retire(cause: string): void {
    if (!this.retired) this.onFault(cause);
    this.retired = true;
  }

  private end(cause: string): void {
    if (this.ended) return;
    this.ended = true;
    const message = `The ${this.task.pluginId} plugin ${cause}. It starts afresh on the next call.`;
    const error = new ToolError('PLUGIN_FAILED', message);
    this.rpc.$close(error);
    for (const listener of this.unanswered.values()) listener.failed(error);
    this.unanswered.clear();
    this.noteIfIdle();
    this.channel.port1.close();
    for (const [pid, endTree] of this.adopted) (endTree ?? killProcess)(pid);
    // Not awaited: a thread that is stuck in a system call cannot be ended until that returns.
    this.pool.then((pool) => pool.destroy()).catch(() => undefined);
  }
}
