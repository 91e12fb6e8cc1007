import type { MessagePort } from 'node:worker_threads';
import type {
  AuditEntry,
  Client,
  ClientRequest,
  EffectKind,
  FinishedCall,
  Fingerprint,
  HostStatus,
  Log,
  ToolOutput,
  WatchedCall,
} from '@hatchway/sdk';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Failure } from '../failures.ts';
import type { Baseline, CommandToJournal, Finished } from '../journal/commands/recorder.ts';
import type { Locations } from '../locations.ts';
import type { Access } from '../policy/access.ts';
import type { Settings } from '../settings/schema.ts';

export interface Caller {
  principal: string;
  conversation?: string;
  access: Access;
}

/** What a person is asked. */
export interface ApprovalPrompt {
  id: string;
  /** Each completes "wants to …". */
  actions: string[];
}

export type Result<Value> = { value: Value; failure?: undefined } | { failure: Failure; approval?: ApprovalPrompt };

export type CallResult = Result<ToolOutput> & { decision: AuditEntry['decision'] };

export interface WorkerCall {
  id: number;
  tool: string;
  args: Record<string, unknown>;
  maxEffects: readonly EffectKind[];
  principal: string;
  conversation: string | undefined;
  access: Access;
  deadlineMs: number;
  /** Whether the tool must wait at the intent gate before it runs. */
  awaitsIntent: boolean;
}

/** The one task that a plugin's worker runs, for as long as it lives. */
export interface WorkerTask {
  port: MessagePort;
  shared: Record<'intentGate' | 'answerSignal', SharedArrayBuffer>;
  pluginId: string;
  entry: string;
  locations: Locations;
  settings: Pick<Settings, 'journal' | 'limits'>;
  pluginSettings: Record<string, unknown>;
  /** The hash that the plugin's files must have, if the owner pinned it. */
  pinnedFiles: string | undefined;
}

export type HookRequest =
  | { hook: 'ping' }
  | { hook: 'listTools' }
  | { hook: 'findTool'; name: string }
  | { hook: 'veto'; call: WatchedCall }
  | { hook: 'observe'; call: FinishedCall }
  | { hook: 'ownerAction'; action: string; input: unknown };

/** What the main thread can ask of a worker, besides calls. */
export interface WorkerApi {
  cancel(callId: number): void;
  hook(request: HookRequest): Promise<Result<unknown>>;
  configure(pluginSettings: Record<string, unknown>): void;
  dispose(): Promise<void>;
}

/** What a worker can ask of the main thread. Policy has spoken before any of these. */
export interface MainApi {
  callTool(callId: number, name: string, args: Record<string, unknown>): Promise<Result<ToolOutput>>;
  toolNames(): string[];
  toolsChanged(): void;
  beginCommand(command: CommandToJournal): Promise<Result<Baseline>>;
  finishCommand(baseline: string): Promise<Result<Finished>>;
  fingerprint(roots: string[], cwd: string): Promise<Result<Fingerprint | undefined>>;
  adopt(pid: number, adopted: boolean): void;
  status(callId: number): HostStatus;
  activity(callId: number, limit: number): AuditEntry[];
  progress(callId: number, done: number, total?: number, message?: string): void;
  clientSupports(callId: number, kind: ClientRequest['kind']): boolean;
  askClient(callId: number, requests: Record<string, ClientRequest>): Result<Record<string, unknown>>;
  logToClient(callId: number, ...line: Parameters<Client['log']>): void;
  resourceChanged(callId: number, uri: string): void;
  log(level: keyof Log, message: string): void;
}

/** Calls and their answers share the port, so a cancellation never overtakes its call. They go to `onPacked`. */
export function connect<Remote extends object, Local extends object>(
  port: MessagePort,
  local: Local,
  onPacked?: (message: never) => void,
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    post: (message) => port.postMessage(message),
    on: (listener) =>
      void port.on('message', (message: unknown) =>
        Array.isArray(message) ? onPacked?.(message as never) : listener(message),
      ),
    // Calls have deadlines of their own.
    timeout: -1,
  });
}
