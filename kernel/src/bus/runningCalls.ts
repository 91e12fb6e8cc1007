import { ToolError } from '@hatchway/sdk';
import type { AuditedCall } from '../audit/auditedCall.ts';
import type { ToolManifest } from '../plugins/manifest.ts';
import type { AnswerListener, PluginWorker } from '../workers/pluginWorker.ts';
import type { CallResult } from '../workers/protocol.ts';
import type { CallOptions } from './callOptions.ts';

export interface CallFacts {
  id: number;
  tool: ToolManifest;
  options: CallOptions;
  worker: PluginWorker;
  deadlineMs: number;
  /** The time that any call is allowed, and how much of it is kept for stopping. */
  limitMs: number;
  graceMs: number;
  audited: AuditedCall;
}

interface CallEvents {
  ended(): void;
  /** The worker's own result, after the caller was told that the call had ended. */
  answeredLate(audited: AuditedCall, result: CallResult): void;
  /** A worker was given up on, perhaps in the middle of a change. */
  abandoned(): void;
}

/** A call that its worker has not answered. Its caller may have been told of its end already. */
export class RunningCall implements AnswerListener {
  readonly outcome = Promise.withResolvers<CallResult>();
  /** When `expire` is next due, by `performance.now`, which nobody can set back. */
  dueMs: number;
  private hasEnded = false;
  private timeout: ToolError | undefined;
  /** Made only for calls that start something in this thread. */
  private controller: AbortController | undefined;

  constructor(
    readonly facts: CallFacts,
    private readonly all: RunningCalls,
  ) {
    this.dueMs = performance.now() + (facts.deadlineMs - Date.now());
    facts.options.signal?.addEventListener('abort', this);
  }

  get signal(): AbortSignal {
    if (this.facts.options.signal?.aborted) throw cancelled();
    return (this.controller ??= new AbortController()).signal;
  }

  answered(result: CallResult): void {
    if (this.hasEnded) this.all.events.answeredLate(this.facts.audited, result);
    else if (this.timeout && result.failure?.code === 'CANCELLED') this.outcome.reject(this.timeout);
    else this.outcome.resolve(result);
    this.release();
  }

  failed(error: unknown): void {
    this.outcome.reject(error);
    this.release();
  }

  end(reason: unknown): void {
    this.hasEnded = true;
    this.stop();
    this.outcome.reject(reason);
  }

  handleEvent(): void {
    this.end(cancelled());
  }

  /** The answer waits until the worker has stopped or been replaced, so that it is true and the next call works. */
  expire(): void {
    const { tool, worker, limitMs, graceMs } = this.facts;
    if (this.timeout) {
      this.dueMs = Infinity;
      this.hasEnded = true;
      this.outcome.reject(this.timeout);
      worker.abandon(limitMs);
      this.all.events.abandoned();
    } else {
      this.dueMs = performance.now() + graceMs;
      this.timeout = timedOut(tool.name, limitMs / 1000);
      this.stop();
    }
  }

  private stop(): void {
    this.facts.worker.cancel(this.facts.id);
    this.controller?.abort();
  }

  private release(): void {
    this.facts.options.signal?.removeEventListener('abort', this);
    this.controller?.abort();
    this.all.byId.delete(this.facts.id);
    this.all.events.ended();
  }
}

/** The calls in flight. One timer keeps all their deadlines, since setting one for each would slow small calls. */
export class RunningCalls {
  readonly byId = new Map<number, RunningCall>();
  private timer: NodeJS.Timeout | undefined;
  private wakeMs = Infinity;

  constructor(readonly events: CallEvents) {}

  add(facts: CallFacts): RunningCall {
    const call = new RunningCall(facts, this);
    this.byId.set(facts.id, call);
    this.wakeBy(call.dueMs);
    return call;
  }

  require(id: number): RunningCall {
    const call = this.byId.get(id);
    if (!call) throw new ToolError('CANCELLED', 'The call has already ended.');
    return call;
  }

  private wakeBy(timeMs: number): void {
    if (timeMs >= this.wakeMs) return;
    clearTimeout(this.timer);
    this.wakeMs = timeMs;
    // The worker of a call in flight keeps the process alive.
    this.timer = setTimeout(() => this.expireDue(), timeMs - performance.now()).unref();
  }

  private expireDue(): void {
    this.wakeMs = Infinity;
    for (const call of this.byId.values()) {
      if (call.dueMs <= performance.now()) call.expire();
      this.wakeBy(call.dueMs);
    }
  }
}

export function cancelled(): ToolError {
  return new ToolError('CANCELLED', 'The client cancelled the call.');
}

function timedOut(tool: string, seconds: number): ToolError {
  return new ToolError(
    'TIMEOUT',
    `${tool} did not finish within ${seconds} s and was stopped. Ask for less at a time.`,
  );
}
