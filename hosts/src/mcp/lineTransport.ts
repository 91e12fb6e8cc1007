import type { Readable, Writable } from 'node:stream';
import { isRecord } from '@hatchway/kernel';
import { formatBytes } from '@hatchway/sdk';
import { type JSONRPCMessage, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/server';

const MAX_MESSAGE_BYTES = 64_000_000;
/** Past this many unanswered requests, further input waits in the pipe. */
const MAX_OPEN_REQUESTS = 1000;
const NEWLINE = 0x0a;
/** Clients put a request's id before or after its parameters, so it is within this much of one end. */
const EDGE_BYTES = 200;

/**
 * One JSON-RPC message a line. The MCP library's own transport hangs up on a message that is too long, and so on
 * every chat that shares the process; this one refuses that message alone.
 */
export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  private parts: Buffer[] = [];
  private length = 0;
  private closed = false;
  private readonly open = new Set<unknown>();

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
  ) {}

  start(): Promise<void> {
    const close = (): void => void this.close();
    this.input.on('data', (chunk: Buffer) => this.receive(chunk));
    this.input.on('error', close).on('end', close).on('close', close);
    this.output.on('error', close).on('drain', () => this.regulate());
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (!('method' in message)) this.open.delete(message.id);
    // Answers that are ready together leave in one write.
    if (this.open.size > 0 && this.output.writableCorked === 0) {
      this.output.cork();
      setImmediate(() => this.output.uncork());
    }
    if (!this.closed) this.output.write(`${JSON.stringify(message)}\n`);
    this.regulate();
    return Promise.resolve();
  }

  close(): Promise<void> {
    if (!this.closed) {
      this.closed = true;
      this.onclose?.();
    }
    return Promise.resolve();
  }

  /** A client that stops reading, or asks faster than it is answered, is given no further answers to pile up. */
  private regulate(): void {
    if (this.output.writableNeedDrain || this.open.size > MAX_OPEN_REQUESTS) this.input.pause();
    else if (this.input.isPaused()) this.input.resume();
  }

  private receive(chunk: Buffer): void {
    let start = 0;
    for (let end; start < chunk.length && (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      if (this.length === 0) {
        this.deliver(chunk.toString(undefined, start, end));
        continue;
      }
      this.hold(chunk.subarray(start, end));
      const line = Buffer.concat(this.parts).toString();
      const tooLong = this.length > MAX_MESSAGE_BYTES;
      [this.parts, this.length] = [[], 0];
      if (tooLong) this.refuse(line);
      else this.deliver(line);
    }
    if (start < chunk.length) this.hold(chunk.subarray(start));
    this.regulate();
  }

  private hold(part: Buffer): void {
    this.parts.push(part);
    this.length += part.length;
    if (this.length <= MAX_MESSAGE_BYTES) return;
    const held = Buffer.concat(this.parts);
    this.parts = [Buffer.concat([held.subarray(0, EDGE_BYTES), held.subarray(-EDGE_BYTES)])];
  }

  private deliver(line: string): void {
    try {
      // The library checks the shape of whatever reaches it.
      const message: unknown = line.trim() === '' ? undefined : JSON.parse(line);
      if (!isRecord(message)) return;
      const { id, method, params } = message;
      if (method === 'tools/call' && id !== undefined) this.open.add(id);
      else if (method === 'notifications/cancelled' && isRecord(params)) this.open.delete(params['requestId']);
      this.onmessage?.(message as JSONRPCMessage);
    } catch (error) {
      // A syntax error quotes the line, which may hold a file's content.
      this.onerror?.(error instanceof SyntaxError ? new Error('A line was not JSON.') : (error as Error));
    }
  }

  private refuse(edges: string): void {
    const [, first, last] = /^\{[^{]*?"id":\s*(\d+|"[\w:.-]*")|"id":\s*(\d+|"[\w:.-]*")[^{}]*\}\s*$/.exec(edges) ?? [];
    const id = first ?? last;
    const message = `TOO_LARGE: A message may hold at most ${formatBytes(MAX_MESSAGE_BYTES)}. Send the content in parts.`;
    const error = { code: ProtocolErrorCode.InvalidRequest, message };
    void this.send({ jsonrpc: '2.0', id: id && (JSON.parse(id) as string | number), error });
  }
}
