import {
  count,
  type Encoding,
  type Files,
  formatBytes,
  formatCall,
  MAX_PAGE_CHARS,
  PAGE_CHARS,
  type TextLayout,
  ToolError,
} from '@hatchway/sdk';
import { type ByteSource, LineScanner } from './lineScanner.ts';

export interface PageRequest {
  path: string;
  offset?: number;
  limit?: number;
  byte_offset?: number;
}

export interface TextSource extends ByteSource {
  layout: TextLayout;
  /** The start of the file: all of it, unless it is large. */
  head: Buffer;
}

export interface Page {
  text: string;
  /** The bytes that it shows. */
  start: number;
  end: number;
}

/** A remainder this short is cheaper to send than to ask for. */
const SLACK_CHARS = 2000;
const LARGEST_PAGE_CHARS = MAX_PAGE_CHARS - 2 * SLACK_CHARS;

export function readPage(files: Files, source: TextSource, request: PageRequest): Page {
  const { layout, size, head } = source;
  if (size === layout.bomLength) return { text: '[Empty file]', start: 0, end: size };
  const unit = layout.lineFeed.length;
  const isWhole = head.length === size;
  const newline = newlineOf(source);
  const endsWithCr = newline !== layout.lineFeed;
  const asksForAll = (request.offset ?? request.limit ?? request.byte_offset) === undefined;
  if (asksForAll && isWhole && size <= PAGE_CHARS + SLACK_CHARS) {
    // The usual read, which has no lines to find or count.
    const body = layout.bomLength > 0 ? head.subarray(layout.bomLength) : head;
    return { text: present(body, files.encodingOf(layout, head), layout, endsWithCr), start: 0, end: size };
  }
  const scanner = new LineScanner(source, layout.bomLength, newline);
  const start = findStart(source, scanner, request);

  const askedForMore = request.limit !== undefined || (request.offset ?? 0) < 0;
  const budget = (askedForMore ? LARGEST_PAGE_CHARS : PAGE_CHARS) * unit;
  const reachesEnd = size - start <= budget + SLACK_CHARS * unit;
  const window = source.read(start, reachesEnd ? size - start : budget);
  const { lines, end } = scanner.passLines(window, request.limit ?? Infinity);
  const sample = reachesEnd ? window : withoutLastCharacter(window);
  const encoding = files.encodingOf(layout, isWhole ? head : sample);

  let shown = reachesEnd && lines !== request.limit ? window : window.subarray(0, end);
  const cutsLine = shown.length === 0;
  if (cutsLine) shown = wholeCharacters(window.subarray(0, PAGE_CHARS * unit), encoding, unit);
  const next = start + shown.length;

  let range: string | undefined;
  let continuation = '';
  if (start > layout.bomLength || next < size) {
    const shownLines = lines + (shown.length > end ? 1 : 0);
    const first = firstLineOf(source, scanner, start, request);
    const total = isWhole ? scanner.findLine(Infinity).lines : formatBytes(size);
    if (first === undefined) range = `${count(shownLines, 'line')} from byte ${start} of ${total}`;
    else if (cutsLine) range = `Part of line ${first} of ${total}`;
    else range = `Lines ${first}-${first + shownLines - 1} of ${total}`;

    // Counting lines again would make paging through a large file quadratic.
    const place = isWhole && !cutsLine && first !== undefined ? { offset: first + lines } : { byte_offset: next };
    const call = formatCall('read_file', { path: request.path, ...place, limit: request.limit });
    if (next < size) continuation = ` Next: ${call}`;
  }

  const text = present(shown, encoding, layout, endsWithCr, range) + continuation;
  return { text, start: start === layout.bomLength ? 0 : start, end: next };
}

/** The text with line feeds, then a note of its range and of what sets the file apart from plain UTF-8. */
function present(bytes: Buffer, encoding: Encoding, layout: TextLayout, endsWithCr: boolean, range?: string): string {
  let text = encoding.decode(bytes);
  const notes = range === undefined ? [] : [range];
  if (layout.bomLength > 0) notes.push(`${encoding.name} with BOM`);
  else if (encoding.name !== 'UTF-8') notes.push(encoding.name);
  if (endsWithCr) {
    notes.push('CR');
    text = text.replaceAll('\r', '\n');
  } else if (text.includes('\r\n')) {
    notes.push(/(?<!\r)\n/.test(text) ? 'mixed CRLF and LF' : 'CRLF');
    text = text.replaceAll('\r\n', '\n');
  }
  return notes.length === 0 ? text : `${text}${text.endsWith('\n') ? '' : '\n'}[${notes.join('; ')}]`;
}

/** A line feed, or a carriage return in a file that has only those. */
function newlineOf({ head, layout: { lineFeed } }: TextSource): Buffer {
  if (head.includes(lineFeed.length === 1 ? 10 : lineFeed)) return lineFeed;
  const carriageReturn = Buffer.from(lineFeed.map((byte) => (byte === 10 ? 13 : 0)));
  return head.subarray(0, -lineFeed.length).includes(carriageReturn) ? carriageReturn : lineFeed;
}

function findStart({ layout, size }: TextSource, scanner: LineScanner, request: PageRequest): number {
  const { path, offset = 1, byte_offset: byte } = request;
  if (byte !== undefined) {
    if (byte >= size) throw new ToolError('INVALID_ARGUMENT', `${path} has only ${count(size, 'byte')}.`);
    return Math.max(layout.bomLength, byte - (byte % layout.lineFeed.length));
  }
  if (offset < 0) return scanner.findLastLines(-offset);
  const { position, lines } = scanner.findLine(Math.max(offset, 1));
  if (position < size) return position;
  throw new ToolError('INVALID_ARGUMENT', `${path} has only ${count(lines, 'line')}. Use a smaller offset.`);
}

/** `undefined` where finding out would mean reading a large file through. */
function firstLineOf(
  source: TextSource,
  scanner: LineScanner,
  start: number,
  request: PageRequest,
): number | undefined {
  const { offset = 1, byte_offset: byte } = request;
  if (byte === undefined && offset >= 0) return Math.max(offset, 1);
  return start <= source.head.length
    ? scanner.passLines(source.head.subarray(0, start), Infinity).lines + 1
    : undefined;
}

/** A window may end inside a UTF-8 sequence, which must not count against that encoding. */
function withoutLastCharacter(window: Buffer): Buffer {
  const lastLead = window.findLastIndex((byte) => byte >> 6 !== 0b10);
  return window.subarray(0, Math.max(lastLead, window.length - 4));
}

function wholeCharacters(bytes: Buffer, encoding: Encoding, unit: number): Buffer {
  for (let dropped = 0; dropped < 4; dropped += unit) {
    const shorter = bytes.subarray(0, bytes.length - dropped);
    if (!/[\ufffd\p{Cs}\r]$/u.test(encoding.decode(shorter))) return shorter;
  }
  return bytes;
}
