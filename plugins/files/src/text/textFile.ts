import { type Encoding, type Files, ToolError } from '@hatchway/sdk';
import { refuseWritingDocument } from './documents.ts';

/** A file of any encoding, opened so that edits work on UTF-8 and leave all other bytes alone. */
export interface TextFile {
  /** UTF-8 without a byte order mark. Lines end in LF or CRLF. */
  readonly content: Buffer;
  /** The bytes to store for new content. */
  save(content: Buffer): Buffer;
}

export function openText(files: Files, path: string, bytes: Buffer): TextFile {
  refuseWritingDocument(path, bytes);
  const layout = files.layoutOf(bytes);
  if (!layout) throw new ToolError('WRONG_TYPE', `${path} is a binary file, and text would ruin it.`);
  const bom = layout.bomLength > 0 ? bytes.subarray(0, layout.bomLength) : undefined;
  const body = bom ? bytes.subarray(bom.length) : bytes;
  const encoding = files.encodingOf(layout, body);
  const isUtf8 = encoding.name === 'UTF-8';
  const content = isUtf8 ? body : decodeLosslessly(path, body, encoding);
  const endsLinesWithCr = !content.includes(10) && content.includes(13);

  return {
    content: endsLinesWithCr ? replaceBytes(content, /\r/g, '\n') : content,
    save(edited) {
      const utf8 = endsLinesWithCr ? replaceBytes(edited, /\r?\n/g, '\r') : edited;
      const encoded = isUtf8 ? utf8 : encodeLosslessly(path, utf8.toString(), encoding);
      // New text may bring the mark along, as a diff of the first line does.
      return !bom || (startsWith(encoded, bom) && !startsWith(body, bom)) ? encoded : Buffer.concat([bom, encoded]);
    },
  };
}

/** Half of a surrogate pair is no character, and would be stored as U+FFFD. */
export function refuseBrokenCharacters(text: string, argument: string): void {
  if (text.isWellFormed()) return;
  throw new ToolError('INVALID_ARGUMENT', `${argument} holds half of a surrogate pair. Send whole characters.`);
}

function startsWith(bytes: Buffer, prefix: Buffer): boolean {
  return prefix.equals(bytes.subarray(0, prefix.length));
}

function replaceBytes(bytes: Buffer, pattern: RegExp, replacement: string): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(pattern, replacement), 'latin1');
}

function decodeLosslessly(path: string, body: Buffer, encoding: Encoding): Buffer {
  const content = Buffer.from(encoding.decode(body));
  if (encoding.encode(content.toString()).equals(body)) return content;
  throw new ToolError(
    'INVALID_CONTENT',
    `${path} is damaged ${encoding.name}, so an edit would alter other bytes. Replace it with write_file and exact: true.`,
  );
}

function encodeLosslessly(path: string, text: string, encoding: Encoding): Buffer {
  const bytes = encoding.encode(text);
  if (encoding.decode(bytes) === text) return bytes;
  const lacking = [...new Set(text)].find((character) => encoding.decode(encoding.encode(character)) !== character);
  throw new ToolError(
    'INVALID_CONTENT',
    `${path} is ${encoding.name}, which cannot hold "${lacking ?? 'this text'}". ` +
      'Use an escape or another character, or convert the file to UTF-8 with write_file and exact: true.',
  );
}
