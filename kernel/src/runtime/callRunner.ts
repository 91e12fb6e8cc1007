import { formatBytes, type Plugin, type Tool, ToolError, type ToolOutput } from '@hatchway/sdk';
import type { IntentGate } from '../audit/intentGate.ts';
import { toFailure } from '../failures.ts';
import type { Access } from '../policy/access.ts';
import { Policy } from '../policy/policy.ts';
import { describeIssues } from '../settings/issues.ts';
import type { CallResult, WorkerCall } from '../workers/protocol.ts';
import { Authorizer } from './authorizer.ts';
import { CallContext, type PluginServices } from './context.ts';
import { runtimeTool } from './hookRunner.ts';
import { collectWhenIdle } from './idleCollection.ts';
import { offerTools } from './offerCalls.ts';

const PARSING = { jitless: true };
const MAX_OUTPUT_CHARS = 8_000_000;

/** The worker's part of the one call path: validate, declare effects, ask policy, run, bound the output. */
export class CallRunner {
  private readonly tools: Map<string, Tool>;
  private readonly running = new Map<number, CallContext>();
  private readonly noteEnd = collectWhenIdle(() => this.running.size === 0);
  private latest: { access: Access; policy: Policy } | undefined;

  constructor(
    private readonly plugin: Plugin,
    private readonly services: PluginServices,
    private readonly intentGate: IntentGate,
  ) {
    this.tools = new Map([...plugin.tools, ...offerTools(plugin)].map((tool) => [tool.name, tool]));
  }

  /** A tool that waits for nothing is answered before this returns. */
  async run(call: WorkerCall, answer: (callId: number, result: CallResult) => void): Promise<void> {
    let authorizer: Authorizer | undefined;
    let result: CallResult;
    try {
      const policy = this.policyFor(call.access);
      const tool = this.tools.get(call.tool) ?? runtimeTool(this.plugin, call.tool);
      if (!tool)
        throw new ToolError('PLUGIN_FAILED', `The plugin's code has no ${call.tool}, though its manifest does.`);
      const { data: args, error } = tool.input.safeParse(call.args, PARSING);
      if (error) throw new ToolError('INVALID_ARGUMENT', `${describeIssues(error)}. Correct that and call again.`);

      const actor = { principal: call.principal, workspace: policy.roots[0]?.path ?? '', tool: call.tool };
      authorizer = new Authorizer(policy, { actor, args, maxEffects: call.maxEffects }, this.services.stores);
      const ctx = new CallContext(call, authorizer, this.services);
      this.running.set(call.id, ctx);
      const effects = tool.effects?.(args, ctx);
      if (effects) authorizer.declare(isThenable(effects) ? await effects : effects);
      else authorizer.decision = 'allow';
      if (call.awaitsIntent) this.intentGate.pass(call.id);
      const output = tool.run(args, ctx);
      authorizer.forgetDeclaredPaths();
      const value = bound(isThenable(output) ? await output : output);
      // A tool that carried on past a refusal, such as one unreadable file among several, was still let run.
      result = { value, decision: authorizer.decision === 'approved' ? 'approved' : 'allow' };
    } catch (error) {
      const failure = toFailure(error);
      if (failure.code === 'PLUGIN_FAILED' && error instanceof Error)
        this.services.log.error(error.stack ?? failure.message);
      const approval = failure.code === 'APPROVAL_REQUIRED' ? authorizer?.prompt : undefined;
      result = { failure, approval, decision: authorizer?.decision ?? 'none' };
    }
    answer(call.id, result);
    this.running.delete(call.id);
    this.noteEnd();
  }

  cancel(callId: number): void {
    this.running.get(callId)?.abort();
  }

  private policyFor(access: Access): Policy {
    if (this.latest?.access !== access) this.latest = { access, policy: new Policy(access, this.services.locations) };
    return this.latest.policy;
  }
}

function isThenable<Value>(value: Value | Promise<Value>): value is Promise<Value> {
  return typeof (value as Partial<Promise<Value>> | undefined)?.then === 'function';
}

function bound(result: string | ToolOutput | undefined): ToolOutput {
  const output = typeof result === 'string' ? { text: result } : result;
  if (typeof output?.text !== 'string') throw new ToolError('PLUGIN_FAILED', 'The tool returned no text.');
  const { text, images, attachments, pageChars, unsuccessful } = output;
  if (text.length <= MAX_OUTPUT_CHARS) return { text, images, attachments, pageChars, unsuccessful };
  const note = `\n[Incomplete: the last ${formatBytes(text.length - MAX_OUTPUT_CHARS)} were dropped. Ask for less.]`;
  return { text: text.slice(0, MAX_OUTPUT_CHARS) + note, images, attachments, pageChars, unsuccessful };
}
