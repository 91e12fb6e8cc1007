import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import type { Encoding, TextLayout } from '@hatchway/sdk';
import { loadBundle } from '../plugins/loadBundle.ts';
import type * as CodePages from './codePages.ts';

const UTF8: Encoding = {
  name: 'UTF-8',
  decode: (bytes) => bytes.toString(),
  encode: (text) => Buffer.from(text),
};

/** How much of a file `layoutOf` looks at. */
const HEAD_BYTES = 8000;

const GUESS_BYTES = 64_000;
const PLAIN: TextLayout = { name: undefined, bomLength: 0, lineFeed: Buffer.of(10) };
const UTF16LE: TextLayout = { name: 'UTF-16LE', bomLength: 0, lineFeed: Buffer.of(10, 0) };
const UTF16BE: TextLayout = { name: 'UTF-16BE', bomLength: 0, lineFeed: Buffer.of(0, 10) };
const MARKED: { mark: number[]; layout: TextLayout }[] = [
  { mark: [0xef, 0xbb, 0xbf], layout: { ...PLAIN, name: UTF8.name, bomLength: 3 } },
  { mark: [0xff, 0xfe, 0, 0], layout: { name: 'UTF-32LE', bomLength: 4, lineFeed: Buffer.of(10, 0, 0, 0) } },
  { mark: [0, 0, 0xfe, 0xff], layout: { name: 'UTF-32BE', bomLength: 4, lineFeed: Buffer.of(0, 0, 0, 10) } },
  { mark: [0xff, 0xfe], layout: { ...UTF16LE, bomLength: 2 } },
  { mark: [0xfe, 0xff], layout: { ...UTF16BE, bomLength: 2 } },
];

let codePages: typeof CodePages | undefined;

export function layoutOf(bytes: Buffer): TextLayout | undefined {
  const first = bytes[0] ?? 0;
  const marked =
    first > 0 && first < 0xef ? undefined : MARKED.find(({ mark }) => mark.every((byte, at) => bytes[at] === byte));
  if (marked) return marked.layout;
  const head = bytes.length > HEAD_BYTES ? bytes.subarray(0, HEAD_BYTES) : bytes;
  if (!head.includes(0)) return PLAIN;
  if (head.length % 2 === 1) return undefined;
  if (isMostlyAscii(head.toString('utf16le'))) return UTF16LE;
  return isMostlyAscii(Buffer.from(head).swap16().toString('utf16le')) ? UTF16BE : undefined;
}

function isMostlyAscii(text: string): boolean {
  return !/[^\P{Cc}\t\n\r]/u.test(text) && text.replace(/[^\t-~]/g, '').length > text.length / 2;
}

/** The libraries load, from the folder `install`, only for a file that is not UTF-8. */
export function encodingOf(install: string, layout: TextLayout, body: Buffer): Encoding {
  if (layout.name === UTF8.name || (!layout.name && (isUtf8(body) || isDamagedUtf8(body)))) return UTF8;
  codePages ??= loadBundle(join(install, 'code-pages.cjs')) as typeof CodePages;
  return layout.name ? codePages.named(layout.name) : codePages.guessCodePage(body, sampleOf(body));
}

/** Starts shortly before the first byte that is not ASCII, however deep that lies. */
function sampleOf(body: Buffer): Buffer {
  const start = Math.max(0, body.findIndex((byte) => byte > 127) - 1000);
  return body.subarray(start, start + GUESS_BYTES);
}

/** Legacy text forms valid sequences by chance, but seldom more of them than invalid ones. */
function isDamagedUtf8(body: Buffer): boolean {
  const others = sampleOf(body)
    .toString()
    .replace(/\p{ASCII}+/gu, '');
  return others.replaceAll('\ufffd', '').length > others.length * 0.6;
}
