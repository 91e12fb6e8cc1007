import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { type Caller, type Kernel, Policy, type ToolManifest, VERSION } from '@hatchway/kernel';
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  Server,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { catalogOf, INSTRUCTIONS, toMcpTool } from '../gateway/catalog.ts';
import { Gateway, type Reply } from '../gateway/gateway.ts';
import { catalogHash, toRemoteTool } from '../gateway/remoteCatalog.ts';
import type { CallHandler, DirectCalls } from './directCalls.ts';
import { Exchange, ExchangeState, type ResourceWatcher } from './exchange.ts';
import { Offers } from './offers.ts';
import { JobTasks, TASKS_CAPABILITY } from './tasks.ts';

/** Tells who is calling. Each host has its own way. */
export type Identify = (request: {
  clientName: string | undefined;
  ctx: ServerContext;
}) => Omit<Caller, 'conversation'>;

interface ServerOptions {
  /** The connection says nothing of a conversation, and its person may be elsewhere. */
  remote?: boolean;
  /** The transport that the server will be connected to, for a connection that carries many calls. */
  direct?: DirectCalls;
}

const SERVER_INFO = { name: 'hatchway', title: 'Hatchway', version: VERSION };

/* eslint-disable @typescript-eslint/no-deprecated -- `McpServer` wants zod schemas, and tools are listed from manifests. */

/** The one place where the kernel meets MCP, for every host and protocol revision. */
export class McpAdapter {
  /** Where on this computer a person can also approve, once a host serves such a page. */
  approvalUrl: string | undefined;
  private readonly gateway: Gateway;
  private readonly state: ExchangeState;
  private readonly offers: Offers;
  private tools: Tool[] | undefined;

  constructor(readonly kernel: Kernel) {
    this.gateway = new Gateway(kernel);
    this.state = new ExchangeState(kernel);
    this.offers = new Offers(this.state);
    kernel.registry.catalogHash = () => catalogHash(catalogOf(kernel.registry, kernel.settings.catalog));
    kernel.live.onChange(() => (this.tools = undefined));
  }

  /** Returns a function that ends the watch. */
  watchResources(watcher: ResourceWatcher): () => void {
    this.state.resourceWatchers.add(watcher);
    return () => void this.state.resourceWatchers.delete(watcher);
  }

  /** A server for one connection. */
  createServer(identify: Identify, { remote = false, direct }: ServerOptions = {}): Server {
    const server = new Server(SERVER_INFO, {
      capabilities: { tools: {}, logging: {}, extensions: TASKS_CAPABILITY, ...this.offers.capabilities },
      instructions: INSTRUCTIONS,
    });
    const connection = remote ? undefined : randomUUID();

    server.setRequestHandler('tools/list', async (_request, ctx) => {
      const caller = identify({ clientName: undefined, ctx });
      if (remote) return { tools: await this.remoteTools(caller) };
      const { catalog } = this.kernel.settings;
      const tools = (this.tools ??= catalogOf(this.kernel.registry, catalog).map(toMcpTool));
      if (catalog === 'core') return { tools };
      return { tools: [...tools, ...(await this.toolsAtRunTime(caller)).map(toMcpTool)] };
    });

    const begin = (ctx: ServerContext): Exchange => {
      const envelope = ctx.mcpReq.envelope as Record<string, unknown> | undefined;
      const client = (envelope?.[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? server.getClientVersion();
      const capabilities =
        (envelope?.[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined) ?? server.getClientCapabilities();
      const caller = {
        ...identify({ clientName: client?.name, ctx }),
        conversation: conversationOf(ctx) ?? connection,
      };
      return new Exchange(this.state, caller, ctx.mcpReq, capabilities);
    };

    const tasks = new JobTasks(this.kernel, this.gateway, server, (ctx) => begin(ctx).caller);
    const callTool: CallHandler = async ({ params }, ctx) => {
      const exchange = begin(ctx);
      const reply = await this.gateway.call(exchange.caller, params.name, params.arguments ?? {}, exchange.options);
      return (
        (reply.isError ? exchange.nextRound(reply.approval) : tasks.taskFor(params, reply, ctx)) ??
        toResult(remote ? this.sayWhereToApprove(params.name, reply) : reply)
      );
    };
    server.setRequestHandler('tools/call', direct?.wrap(callTool, SERVER_INFO) ?? callTool);
    this.offers.addTo(server, begin);
    return server;
  }

  private async toolsAtRunTime({ access }: Caller): Promise<ToolManifest[]> {
    const policy = new Policy(access, this.kernel.locations);
    const { tools } = await this.kernel.bus.hooks.listTools();
    return tools.map(({ manifest }) => manifest).filter((manifest) => !policy.shutsOut(manifest));
  }

  private async remoteTools(caller: Caller): Promise<Tool[]> {
    const { principal } = caller;
    const { registry, settings } = this.kernel;
    const listed = catalogOf(registry, settings.catalog);
    const hash = catalogHash(listed);
    if (settings.catalog === 'full') listed.push(...(await this.toolsAtRunTime(caller)));
    return listed.map((tool) => toRemoteTool(tool, principal.startsWith('oauth:') ? 'oauth2' : 'noauth', hash));
  }

  private sayWhereToApprove(tool: string, reply: Reply): Reply {
    if (!reply.approval && !(tool === 'batch' && reply.text.includes(' failed\nAPPROVAL_REQUIRED: '))) return reply;
    const page = this.approvalUrl === undefined ? '' : `, or opens ${this.approvalUrl} there`;
    const where = `The user runs that in a terminal on the computer "${hostname()}"${page}. A yes in this chat approves nothing.`;
    return { ...reply, text: `${reply.text}\n${where}` };
  }
}

function conversationOf({ mcpReq }: ServerContext): string | undefined {
  const hint = mcpReq._meta?.['openai/session'] ?? mcpReq._meta?.['threadId'];
  return typeof hint === 'string' ? hint.slice(0, 200) : undefined;
}

// Text alone: given `structuredContent` too, some clients show the model only that.
function toResult({ text, images, attachments, isError }: Reply): CallToolResult {
  const content: CallToolResult['content'] = [{ type: 'text', text }];
  if (images) content.push(...images.map((image) => ({ type: 'image' as const, ...image })));
  if (attachments) content.push(...attachments);
  if (text === '' && content.length > 1) content.shift();
  return isError ? { content, isError } : { content };
}
