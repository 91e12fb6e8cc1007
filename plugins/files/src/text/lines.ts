/**
 * UTF-8 held one byte to a character. Offsets in it are byte offsets, and invalid bytes survive,
 * which they would not in decoded text.
 */
export type ByteString = string;

const BEYOND_ASCII = /[\x80-\uffff]/;

export function toByteString(text: string): ByteString {
  return BEYOND_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
}

export function fromByteString(bytes: ByteString): string {
  return Buffer.from(bytes, 'latin1').toString();
}

/** Each line keeps its ending. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function endingOf(line: string | undefined): string | undefined {
  if (!line?.endsWith('\n')) return undefined;
  return line.endsWith('\r\n') ? '\r\n' : '\n';
}

export function withoutEnding(line: string): string {
  return line.slice(0, line.length - (endingOf(line)?.length ?? 0));
}

export function withEndings(text: string, ending: string): string {
  return text.replace(/\r?\n/g, ending);
}

/** The ending of the line at an offset, or of the one before it where it has none. */
export function endingNear(bytes: Buffer, offset: number): string | undefined {
  const next = bytes.indexOf(10, offset);
  const at = next >= 0 ? next : bytes.lastIndexOf(10);
  if (at < 0) return undefined;
  return bytes[at - 1] === 13 ? '\r\n' : '\n';
}

export function countOf(text: string, part: string): number {
  let total = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) total++;
  return total;
}

export function countLines(text: string): number {
  return countOf(text, '\n') + (text === '' || text.endsWith('\n') ? 0 : 1);
}

export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** Unlike `trimEnd`, leaves byte A0 of a `ByteString` alone. */
export function trimBlanksEnd(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
  return line.slice(0, end);
}

export function trimBlanks(line: string): string {
  return trimBlanksEnd(line.slice(indentOf(line).length));
}
