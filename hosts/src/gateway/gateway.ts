import {
  type ApprovalPrompt,
  type Caller,
  type CallOptions,
  type CallResult,
  describeIssues,
  isReadOnly,
  type Kernel,
  normalizeArguments,
  type ToolManifest,
} from '@hatchway/kernel';
import { type Content, type ImageOutput, MAX_PAGE_CHARS, ToolError } from '@hatchway/sdk';
import type * as z from 'zod';
import { GATEWAY_INPUTS, GATEWAY_TOOLS, type GatewayToolName, isGatewayTool } from './definitions.ts';
import { Pager } from './pager.ts';
import type { ToolFinder } from './toolFinder.ts';

/** A result as a model reads it. */
export interface Reply {
  text: string;
  images?: ImageOutput[];
  attachments?: Content[];
  isError: boolean;
  /** No error, but a command that failed or has not ended. */
  unsuccessful?: boolean;
  /** Set when asking a person and repeating the call would let it through. */
  approval?: ApprovalPrompt;
}

type Arguments = Record<string, unknown>;
type InputOf<Name extends GatewayToolName> = z.output<(typeof GATEWAY_INPUTS)[Name]>;

/** What every host calls: the kernel's tools, the gateway's own, and paging. Knows nothing of any transport. */
export class Gateway {
  private readonly pager = new Pager();
  private finder: Promise<ToolFinder> | undefined;

  constructor(private readonly kernel: Kernel) {}

  async call(caller: Caller, name: string, args: Arguments, options: CallOptions = {}): Promise<Reply> {
    if (isGatewayTool(name)) return this.callOwn(caller, name, args, options);
    return this.toReply(caller, await this.kernel.bus.call(caller, name, args, options));
  }

  private async callOwn(caller: Caller, name: GatewayToolName, args: Arguments, options: CallOptions): Promise<Reply> {
    const inline = async (run: (args: Arguments) => string | Promise<string>, pageChars?: number): Promise<Reply> => {
      const output = async (normalized: Arguments): Promise<{ text: string; pageChars?: number }> => ({
        text: await run(normalized),
        pageChars,
      });
      return this.toReply(caller, await this.kernel.bus.callInline(caller, GATEWAY_TOOLS[name], args, output));
    };
    if (name === 'more_output')
      return inline((given) => this.pager.nextPage(caller.principal, parse(name, given).cursor), MAX_PAGE_CHARS);
    if (name === 'find_tools') return inline((given) => this.findTools(caller, parse(name, given).query));

    // These are audited as the calls that they carry, and under their own name only when they carry none.
    let calls: InputOf<'batch'>['calls'];
    try {
      const given = normalizeArguments(args, GATEWAY_TOOLS[name].inputSchema);
      calls = name === 'batch' ? parse(name, given).calls : [parse(name, given)];
      if (calls.some((call) => call.name === 'batch'))
        throw new ToolError('INVALID_ARGUMENT', 'Call batch directly, not from another tool.');
    } catch (error) {
      return inline(() => {
        throw error;
      });
    }
    const [first] = calls;
    if (name === 'batch' || !first) return this.batch(caller, calls, options);
    return this.call(caller, first.name, first.arguments ?? {}, {
      ...options,
      readOnly: options.readOnly === true || name === 'query_tool',
    });
  }

  /** No approval is passed on: repeating the batch would repeat the calls that went through. */
  private async batch(caller: Caller, calls: InputOf<'batch'>['calls'], options: CallOptions): Promise<Reply> {
    const deadlineMs = Date.now() + this.kernel.settings.limits.callSeconds * 1000;
    const sections: string[] = [];
    const images: ImageOutput[] = [];
    const attachments: Content[] = [];
    let failures = 0;
    let halt: string | undefined;
    for (const [index, { name, arguments: args = {} }] of calls.entries()) {
      const tool = halt ? await this.manifestOf(name) : undefined;
      let reply: Reply;
      if (Date.now() >= deadlineMs) reply = { text: 'Not run: the batch ran out of time.', isError: true };
      else if (tool && !isReadOnly(tool)) reply = { text: `Not run: ${halt ?? ''}.`, isError: true };
      else
        reply = await this.call(caller, name, args, {
          ...options,
          onProgress: undefined,
          client: undefined,
          deadlineMs,
        });
      if (reply.isError) failures++;
      if (reply.isError) halt ??= 'an earlier call failed';
      else if (reply.unsuccessful) halt ??= 'an earlier command failed or is still running';
      images.push(...(reply.images ?? []));
      attachments.push(...(reply.attachments ?? []));
      sections.push(`[${index + 1}] ${name.slice(0, 80)}${reply.isError ? ' failed' : ''}\n${reply.text}`);
      options.onProgress?.(index + 1, calls.length);
    }
    if (failures > 0) sections.unshift(`${failures} of ${calls.length} calls failed or were not run.`);
    return {
      text: this.pager.firstPage(caller.principal, sections.join('\n\n'), MAX_PAGE_CHARS),
      images,
      attachments,
      isError: failures === calls.length,
    };
  }

  private async manifestOf(name: string): Promise<ToolManifest | undefined> {
    if (isGatewayTool(name)) return GATEWAY_TOOLS[name];
    const { registry, bus } = this.kernel;
    return (registry.tools.get(name) ?? (await bus.hooks.findTool(name).catch(() => undefined)))?.manifest;
  }

  private async findTools({ access }: Caller, query: string): Promise<string> {
    this.finder ??= import('./toolFinder.ts').then(({ ToolFinder }) => new ToolFinder(this.kernel));
    const [finder, atRunTime] = await Promise.all([this.finder, this.kernel.bus.hooks.listTools()]);
    return finder.find(query, atRunTime, access);
  }

  private toReply({ principal }: Caller, result: CallResult): Reply {
    if (!result.failure) {
      const { text, images, attachments, pageChars, unsuccessful } = result.value;
      return {
        text: this.pager.firstPage(principal, text, pageChars),
        images,
        attachments,
        isError: false,
        unsuccessful,
      };
    }
    const { code, message } = result.failure;
    const hint = code === 'UNKNOWN_TOOL' ? ' Look for one with find_tools.' : '';
    return {
      text: this.pager.firstPage(principal, `${code}: ${message}${hint}`),
      isError: true,
      approval: result.approval,
    };
  }
}

function parse<Name extends GatewayToolName>(name: Name, args: Arguments): InputOf<Name> {
  const { data, error } = GATEWAY_INPUTS[name].safeParse(args);
  if (error) throw new ToolError('INVALID_ARGUMENT', `${describeIssues(error)}. Correct that and call again.`);
  return data as InputOf<Name>;
}
