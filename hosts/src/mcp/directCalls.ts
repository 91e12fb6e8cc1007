import { isRecord } from '@hatchway/kernel';
import {
  type CallToolRequest,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type Implementation,
  type InputRequiredResult,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type MessageExtraInfo,
  PROTOCOL_VERSION_META_KEY,
  type RequestId,
  SERVER_INFO_META_KEY,
  type ServerContext,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/server';

type Answer = CallToolResult | InputRequiredResult;
export type CallHandler = (request: Pick<CallToolRequest, 'params'>, ctx: ServerContext) => Promise<Answer>;

const ENVELOPE_KEYS = [PROTOCOL_VERSION_META_KEY, CLIENT_INFO_META_KEY, CLIENT_CAPABILITIES_META_KEY];

/** A call that the library has accepted on this connection, which vouches for later ones like it. */
interface Precedent {
  envelope: string;
  ctx: ServerContext;
  handler: CallHandler;
  /** What this protocol revision adds to a result. */
  stamp: object | undefined;
}

/**
 * Stands between a transport and the MCP library, and gives plain tool calls straight to their handler, since the
 * library's checks of one cost more than reading a file. Whatever is not plain, call or answer, goes through the library.
 */
export class DirectCalls implements Transport {
  onmessage?: (message: JSONRPCMessage, extra?: MessageExtraInfo) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  private precedent: Precedent | undefined;
  private filtersLog = false;
  private readonly running = new Map<RequestId, AbortController>();
  /** Used again, since making a signal is a tenth of the cost of a small call. */
  private readonly unaborted: AbortController[] = [];
  private readonly handedOver = new Map<RequestId, Promise<Answer>>();

  constructor(private readonly wire: Transport) {
    wire.onmessage = (message, extra) => {
      if (!this.take(message, extra)) this.onmessage?.(message, extra);
    };
    wire.onerror = (error) => this.onerror?.(error);
    wire.onclose = () => {
      for (const controller of this.running.values()) controller.abort();
      this.onclose?.();
    };
  }

  /** The handler to give the library in place of `handler`. */
  wrap(handler: CallHandler, serverInfo: Implementation): CallHandler {
    return (request, ctx) => {
      const { id, envelope, inputResponses } = ctx.mcpReq;
      const handedOver = this.handedOver.get(id);
      if (handedOver) {
        this.handedOver.delete(id);
        return handedOver;
      }
      if (inputResponses === undefined && ctx.mcpReq.requestState() === undefined) {
        const stamp = envelope ? { resultType: 'complete', _meta: { [SERVER_INFO_META_KEY]: serverInfo } } : undefined;
        this.precedent = { envelope: envelopeOf(envelope), ctx, handler, stamp };
      }
      return handler(request, ctx);
    };
  }

  start(): Promise<void> {
    return this.wire.start();
  }

  send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    // The library may refuse a call that was handed over, and its id may come again.
    if (!('method' in message) && message.id !== undefined) this.handedOver.delete(message.id);
    return this.wire.send(message, options);
  }

  close(): Promise<void> {
    return this.wire.close();
  }

  private take(message: JSONRPCMessage, extra: MessageExtraInfo | undefined): boolean {
    if (!('method' in message)) return false;
    const { method, params } = message;
    if (method === 'initialize') this.precedent = undefined;
    if (method === 'logging/setLevel') this.filtersLog = true;
    if (method === 'notifications/cancelled') this.running.get(params?.['requestId'] as RequestId)?.abort();
    const { precedent } = this;
    if (!precedent || this.filtersLog || !isPlainCall(message) || this.running.has(message.id)) return false;
    if (envelopeOf(message.params._meta) !== precedent.envelope) return false;
    void this.answer(message, extra, precedent);
    return true;
  }

  private async answer(request: PlainCall, extra: MessageExtraInfo | undefined, precedent: Precedent): Promise<void> {
    const { id } = request;
    const controller = this.unaborted.pop() ?? new AbortController();
    this.running.set(id, controller);
    const answer = precedent.handler(request, this.contextOf(request, extra, precedent.ctx, controller.signal));
    let result: Answer | undefined;
    try {
      result = await answer;
    } catch {
      // The library words the error.
    }
    this.running.delete(id);
    if (controller.signal.aborted) return;
    this.unaborted.push(controller);
    if (result && isPlainResult(result)) {
      const { stamp } = precedent;
      void this.wire.send({ jsonrpc: '2.0', id, result: stamp ? { ...result, ...stamp } : result });
      return;
    }
    this.handedOver.set(id, answer);
    this.onmessage?.(request, extra);
  }

  private contextOf(
    { id, params }: PlainCall,
    extra: MessageExtraInfo | undefined,
    { mcpReq }: ServerContext,
    signal: AbortSignal,
  ): ServerContext {
    const notify: ServerContext['mcpReq']['notify'] = (notification) =>
      this.wire.send({ jsonrpc: '2.0', ...notification }, { relatedRequestId: id });
    // With no level set, an older client gets every log line and a newer one none.
    const log = (level: string, data: unknown): Promise<void> =>
      mcpReq.envelope ? Promise.resolve() : notify({ method: 'notifications/message', params: { level, data } });
    const http = extra?.authInfo && { authInfo: extra.authInfo };
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- still part of every served revision
    return { http, mcpReq: { ...mcpReq, id, _meta: params._meta, signal, notify, log } };
  }
}

type PlainCall = JSONRPCRequest & CallToolRequest;

function isPlainCall(message: Record<string, unknown>): message is PlainCall {
  const { jsonrpc, id, method, params } = message;
  if (method !== 'tools/call' || jsonrpc !== '2.0' || !isRecord(params)) return false;
  const { name, arguments: args, _meta: meta } = params;
  return (
    (typeof id === 'string' || Number.isSafeInteger(id)) &&
    typeof name === 'string' &&
    (args === undefined || isRecord(args)) &&
    Object.keys(params).every(isPlainParameter) &&
    (meta === undefined || (isRecord(meta) && Object.keys(meta).every(isPlainMeta)))
  );
}

function isPlainParameter(key: string): boolean {
  return key === 'name' || key === 'arguments' || key === '_meta';
}

function isPlainMeta(key: string): boolean {
  return !key.startsWith('io.modelcontextprotocol/') || ENVELOPE_KEYS.includes(key);
}

function isPlainResult(result: Answer): result is CallToolResult {
  return !('resultType' in result) && result.content.every(({ type }) => type === 'text');
}

function envelopeOf(meta: Record<string, unknown> | undefined): string {
  return meta && ENVELOPE_KEYS.some((key) => key in meta) ? JSON.stringify(ENVELOPE_KEYS.map((key) => meta[key])) : '';
}
