import { type AuditEntry, type Log, ToolError, type ToolOutput } from '@hatchway/sdk';
import { AuditedCall } from '../audit/auditedCall.ts';
import type { AuditLog } from '../audit/auditLog.ts';
import { toFailure } from '../failures.ts';
import type { CommandJournal } from '../journal/commands/commandJournal.ts';
import { isReadOnly, type ToolManifest } from '../plugins/manifest.ts';
import { kindOf, type OfferCalls, type OfferMethod } from '../plugins/offers.ts';
import { PluginHooks } from '../plugins/pluginHooks.ts';
import type { InstalledPlugin, InstalledTool, PluginRegistry } from '../plugins/registry.ts';
import { collectWhenIdle } from '../runtime/idleCollection.ts';
import type { Settings } from '../settings/schema.ts';
import type { Upkeep } from '../state/upkeep.ts';
import { VERSION } from '../version.ts';
import type { MainServices, PluginWorker } from '../workers/pluginWorker.ts';
import type { Caller, CallResult, Result } from '../workers/protocol.ts';
import type { WorkerSet } from '../workers/workerSet.ts';
import { normalizeArguments } from './arguments.ts';
import type { CallOptions } from './callOptions.ts';
import { askClient } from './clientLink.ts';
import { cancelled, RunningCalls } from './runningCalls.ts';

const MAX_NESTING = 8;
/** Longer than a plugin's thread waits, since a collection here holds up every client. */
const TIDY_AFTER_MS = 2000;
/** How long a call that was told to stop has to do so, before its worker is replaced. */
const STOP_GRACE_MS = 1000;

/** The main thread's part of the one call path: find the tool, audit, hand it to its worker, keep the deadline. */
export class ToolBus {
  readonly hooks: PluginHooks;
  /** Frees this thread's garbage once no call has run for a moment. */
  readonly tidySoon: (quietMs?: number) => void = collectWhenIdle(() => this.running.byId.size === 0, TIDY_AFTER_MS);
  private readonly running = new RunningCalls({
    ended: this.tidySoon,
    answeredLate: (audited, result) => {
      const record = audited.correctWith(result);
      if (record) this.audit.finish(record);
    },
    abandoned: () => this.upkeep.suspectCrash(),
  });
  private lastCallId = 0;

  constructor(
    private readonly registry: PluginRegistry,
    private readonly workers: WorkerSet,
    private readonly audit: AuditLog,
    private readonly upkeep: Upkeep,
    private readonly commandJournal: CommandJournal,
    private readonly settings: Pick<Settings, 'limits' | 'paused'>,
    private readonly log: Log,
  ) {
    const workerFor = (plugin: InstalledPlugin): PluginWorker => workers.workerFor(plugin, this.servicesFor);
    this.hooks = new PluginHooks(registry, workerFor, () => this.limits.callSeconds * 1000 - this.graceMs, log);
  }

  /** Never rejects: a failure is a result. */
  call(
    caller: Caller,
    name: string,
    args: Record<string, unknown>,
    options: CallOptions = {},
    depth = 0,
  ): Promise<CallResult> {
    const known = this.registry.tools.get(name) ?? this.hooks.knownTool(name);
    const audited = new AuditedCall(caller, known?.manifest ?? { name }, args, depth);
    return this.settle(audited, () =>
      known ? this.start(audited, known, options) : this.findAndStart(audited, name, options),
    );
  }

  /** Asks one plugin about its resources or prompts. `null` when it does not know what was asked for. */
  async callOffer<Method extends OfferMethod>(
    caller: Caller,
    plugin: InstalledPlugin,
    method: Method,
    args: OfferCalls[Method]['args'],
    options: CallOptions,
  ): Promise<Result<OfferCalls[Method]['item'][] | null>> {
    const maxEffects = plugin.manifest[kindOf(method)]?.maxEffects ?? [];
    const auditedArguments = ['uri', 'name'];
    const manifest = { name: method, title: method, description: '', inputSchema: {}, maxEffects, auditedArguments };
    const audited = new AuditedCall(caller, manifest, args, 0);
    const result = await this.settle(audited, () => this.dispatch(audited, { manifest, plugin }, args, options, false));
    return result.failure ? result : { value: JSON.parse(result.value.text) as OfferCalls[Method]['item'][] | null };
  }

  /** Validates and audits a tool that a host answers itself, and that has no effects. */
  callInline(
    caller: Caller,
    tool: ToolManifest,
    args: Record<string, unknown>,
    run: (args: Record<string, unknown>) => ToolOutput | Promise<ToolOutput>,
  ): Promise<CallResult> {
    return this.settle(new AuditedCall(caller, tool, args, 0), async () => {
      this.assertStateReady();
      return { value: await run(normalizeArguments(args, tool.inputSchema)), decision: 'allow' };
    });
  }

  /** Ends the calls in flight, once the owner has paused access. */
  followPause(): void {
    const reason = 'The owner paused all access while this call ran, so it may be part done. Stop, and tell the user.';
    if (this.settings.paused)
      for (const call of this.running.byId.values()) call.end(new ToolError('CANCELLED', reason));
  }

  private async settle(audited: AuditedCall, work: () => Promise<CallResult>): Promise<CallResult> {
    let result: CallResult;
    try {
      if (this.settings.paused) throw paused();
      const working = work();
      // A read's arguments are redacted while its worker runs.
      audited.describe();
      result = await working;
    } catch (error) {
      const failure = toFailure(error);
      result = { failure, decision: failure.code === 'DENIED' ? 'deny' : 'none' };
    }
    if (result.failure?.code === 'PLUGIN_FAILED') this.upkeep.suspectCrash();
    this.audit.finish(audited.endWith(result));
    return result;
  }

  /** Finding a tool at run time uses up the call's own time. */
  private async findAndStart(audited: AuditedCall, name: string, options: CallOptions): Promise<CallResult> {
    const deadlineMs = Date.now() + this.limits.callSeconds * 1000 - this.graceMs;
    const tool = await this.hooks.findTool(name);
    if (!tool) throw new ToolError('UNKNOWN_TOOL', `There is no tool ${name.slice(0, 80)}.`);
    return this.start(audited, tool, { deadlineMs, ...options });
  }

  private start(audited: AuditedCall, tool: InstalledTool, options: CallOptions): Promise<CallResult> {
    const { name, inputSchema, foreign, maxEffects } = tool.manifest;
    const { caller, depth } = audited;
    const changes = !isReadOnly(tool.manifest);
    if (options.readOnly && changes)
      throw new ToolError('DENIED', `${name} can change things, and this call may only read.`);
    if (depth > MAX_NESTING) throw new ToolError('PLUGIN_FAILED', `Tools called each other ${depth} levels deep.`);
    const args = normalizeArguments(audited.args, inputSchema, foreign);
    if (!this.registry.isWatched) return this.dispatch(audited, tool, args, options, changes);
    const watched = {
      tool: name,
      arguments: args,
      principal: caller.principal,
      roots: caller.access.roots,
      maxEffects,
    };
    return this.hooks.watched(watched, () => this.dispatch(audited, tool, args, options, changes));
  }

  private dispatch(
    audited: AuditedCall,
    { manifest, plugin }: InstalledTool,
    args: Record<string, unknown>,
    options: CallOptions,
    awaitsIntent: boolean,
  ): Promise<CallResult> {
    const limitMs = this.limits.callSeconds * 1000;
    const { graceMs } = this;
    const deadlineMs = Math.min(Date.now() + limitMs - graceMs, options.deadlineMs ?? Infinity);
    if (options.signal?.aborted) throw cancelled();
    if (this.settings.paused) throw paused();
    // The worker loads its plugin while this thread opens the state.
    const worker = this.workers.workerFor(plugin, this.servicesFor);
    this.assertStateReady();

    const id = ++this.lastCallId;
    const { principal, conversation, access } = audited.caller;
    const { name: tool, maxEffects } = manifest;
    // All that follows is done while the worker runs.
    worker.send({ id, tool, args, maxEffects, principal, conversation, access, deadlineMs, awaitsIntent });
    const refusal = awaitsIntent
      ? worker.intentGate.openAfter(id, () => this.prepareForChange(audited, manifest))
      : undefined;
    const call = this.running.add({ id, audited, tool: manifest, options, worker, deadlineMs, limitMs, graceMs });
    worker.expect(id, call);
    if (refusal) call.end(refusal);
    return call.outcome.promise;
  }

  private assertStateReady(): void {
    this.audit.assertReady();
    this.upkeep.ensureRecovered();
  }

  private prepareForChange(audited: AuditedCall, { maxEffects }: ToolManifest): void {
    this.audit.writeIntent(audited.describe());
    // The journal looks for a crash itself before it writes. A program does not.
    if (maxEffects.some((kind) => kind !== 'read' && kind !== 'write')) this.upkeep.ensureRecovered(true);
  }

  private get limits(): Settings['limits'] {
    return this.settings.limits;
  }

  private get graceMs(): number {
    return Math.min(STOP_GRACE_MS, (this.limits.callSeconds * 1000) / 4);
  }

  private readonly servicesFor = (pluginId: string): MainServices => ({
    callTool: (id, name, args) => {
      const parent = this.running.require(id);
      const { audited, tool, deadlineMs } = parent.facts;
      const { caller, depth } = audited;
      return this.call(
        caller,
        name,
        args,
        { signal: parent.signal, readOnly: isReadOnly(tool), deadlineMs },
        depth + 1,
      );
    },
    toolNames: () => [...this.registry.tools.keys()],
    toolsChanged: () => this.hooks.forgetTools(),
    beginCommand: (command) => toResult(this.commandJournal.begin(command)),
    finishCommand: (baseline) => toResult(this.commandJournal.finish(baseline)),
    fingerprint: (roots, cwd) => toResult(this.commandJournal.fingerprint(roots, cwd)),
    status: (id) => ({
      version: VERSION,
      catalogHash: this.registry.catalogHash?.(),
      uptimeMs: process.uptime() * 1000,
      memoryBytes: process.memoryUsage.rss(),
      plugins: [...this.registry.plugins.values()].map((plugin) => this.workers.statusOf(plugin)),
      problems: [...this.running.require(id).facts.audited.caller.access.problems, ...this.registry.problems],
    }),
    activity: (id, limit): AuditEntry[] =>
      [...this.audit.read({ principal: this.running.require(id).facts.audited.caller.principal, limit })].reverse(),
    progress: (id, done, total, message) => this.running.byId.get(id)?.facts.options.onProgress?.(done, total, message),
    clientSupports: (id, kind) => this.running.require(id).facts.options.client?.supports(kind) ?? false,
    askClient: (id, requests) => askClient(this.running.require(id).facts.options.client, requests),
    logToClient: (id, level, message) => this.running.byId.get(id)?.facts.options.client?.log(level, message),
    resourceChanged: (id, uri) => this.running.byId.get(id)?.facts.options.client?.resourceChanged(uri),
    log: (level, message) => this.log[level](`${pluginId}: ${message}`),
  });
}

function toResult<Value>(work: Promise<Value>): Promise<Result<Value>> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: toFailure(error) }),
  );
}

function paused(): ToolError {
  return new ToolError(
    'DENIED',
    'The owner has paused all access. Stop, and tell the user; `hatchway resume` ends the pause.',
  );
}
