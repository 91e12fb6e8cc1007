import { ToolError } from '@hatchway/sdk';
import {
  type ByteString,
  countOf,
  endingNear,
  endingOf,
  indentOf,
  toByteString,
  trimBlanks,
  withEndings,
  withoutEnding,
} from '../text/lines.ts';
import { learnIndentation, type Reindent } from './indentation.ts';
import { findExact, findIgnoringBlanks, type Match, type Search } from './matches.ts';
import { describeNearest } from './nearest.ts';

export interface Replacement {
  old_text: string;
  new_text: string;
  replace_all?: boolean;
}

export interface Replaced {
  content: Buffer;
  places: number;
  /** Whether the match needed other indentation than the caller sent. */
  reindented: boolean;
}

interface Place extends Match {
  reindent?: Reindent;
}

const LISTED_MATCHES = 10;
const MAX_PLACES = 1_000_000;
const MAX_RESULT_BYTES = 256_000_000;

/** Replaces text in UTF-8 content. `subject` names the edit in errors. */
export function replaceText(content: Buffer, edit: Replacement, subject: string): Replaced {
  const hasBom = edit.old_text.startsWith('\ufeff') && !content.includes(edit.old_text);
  const oldText = toLineFeeds(edit.old_text, hasBom);
  const newText = toLineFeeds(edit.new_text, hasBom);
  if (oldText === '') {
    if (content.length === 0) return { content: Buffer.from(edit.new_text), places: 1, reindented: false };
    throw new ToolError('INVALID_ARGUMENT', `${subject}: old_text is empty. Quote the text to replace.`);
  }

  const oldLines = oldText.split('\n');
  const search = { limit: (edit.replace_all ? MAX_PLACES : LISTED_MATCHES) + 1, overlapping: !edit.replace_all };
  let places: Place[] = findExact(content, oldText, search);
  const reindented = places.length === 0;
  if (reindented) places = findReindented(content, oldText, oldLines);
  if (places.length === 0) throw noMatch(content, edit, subject);
  if (places.length > 1 && (reindented || !edit.replace_all)) throw ambiguous(content, places, subject, reindented);
  if (
    places.length > MAX_PLACES ||
    content.length + places.length * (newText.length - oldText.length) > MAX_RESULT_BYTES
  ) {
    throw new ToolError('TOO_LARGE', `${subject}: more than a million matches, or a result over 256 MB.`);
  }

  const newLines = newText.split('\n');
  const oneLine = newLines.length === 1 && !reindented ? Buffer.from(newText, 'latin1') : undefined;
  const pieces: Buffer[] = [];
  let position = 0;
  let lineEnd = -1;
  let ending: string | undefined;
  for (const place of places) {
    if (!oneLine && place.end > lineEnd) {
      // Looked up once a line, or many matches on one long line would take quadratic time.
      ending = endingNear(content, place.end) ?? (edit.new_text.includes('\r\n') ? '\r\n' : '\n');
      lineEnd = content.indexOf(10, place.end);
      if (lineEnd < 0) lineEnd = content.length;
    }
    const bytes = oneLine ?? Buffer.from(rewrite(content, place, oldLines, newLines, ending ?? '\n'), 'latin1');
    pieces.push(content.subarray(position, place.start), bytes);
    position = place.end;
  }
  pieces.push(content.subarray(position));
  return { content: Buffer.concat(pieces), places: places.length, reindented };
}

function toLineFeeds(text: string, dropsBom: boolean): ByteString {
  return toByteString(withEndings(dropsBom ? text.replace(/^\ufeff/, '') : text, '\n'));
}

function findReindented(content: Buffer, oldText: ByteString, oldLines: ByteString[]): Place[] {
  const search: Search = { limit: 1000, overlapping: true };
  const [firstLine = ''] = oldLines;
  return findIgnoringBlanks(content, oldText, search).flatMap(({ start, end }) => {
    let lineStart = start;
    while (isBlank(content[lineStart - 1])) lineStart--;
    const startsLine = lineStart === 0 || content[lineStart - 1] === 10;
    const isIndented = indentOf(firstLine) !== '' && trimBlanks(firstLine) !== '';
    if (isIndented && !startsLine) return [];
    // Blanks after the last line end stand for the next line's indentation.
    let lineEnd = end;
    if (/\n[ \t]+$/.test(oldText)) while (isBlank(content[lineEnd])) lineEnd++;

    const learn = (from: number, skippedLines: number): Place[] => {
      const actual = content.toString('latin1', from, lineEnd).split('\n');
      const reindent = learnIndentation(oldLines.slice(skippedLines), actual.slice(skippedLines));
      return reindent ? [{ start: from, end: lineEnd, reindent }] : [];
    };
    const fromLineStart = startsLine ? learn(lineStart, 0) : [];
    // A first line without indentation may just be quoted from its first word on.
    return fromLineStart.length > 0 || isIndented ? fromLineStart : learn(start, 1);
  });
}

function isBlank(byte: number | undefined): boolean {
  return byte === 32 || byte === 9;
}

/** The new lines, where those that the edit only repeats keep their own bytes and the rest take the local style. */
function rewrite(
  content: Buffer,
  { start, end, reindent }: Place,
  oldLines: ByteString[],
  newLines: ByteString[],
  followingEnding: string,
): ByteString {
  const actual = content.toString('latin1', start, end).split(/(?<=\n)/);
  const shared = Math.min(oldLines.length, newLines.length);
  let head = 0;
  while (head < shared && oldLines[head] === newLines[head]) head++;
  let tail = 0;
  while (head + tail < shared && oldLines.at(-1 - tail) === newLines.at(-1 - tail)) tail++;

  const startsMidLine = start > 0 && content[start - 1] !== 10;
  const lines = newLines.map((line, index) => {
    const isInTail = index >= newLines.length - tail;
    const counterpart = isInTail ? index + oldLines.length - newLines.length : index;
    const own = actual[Math.min(counterpart, isInTail ? Infinity : Math.max(0, oldLines.length - tail - 1))] ?? '';
    let text = reindent && !(index === 0 && startsMidLine) ? reindent(line) : line;
    if (index < head || isInTail) text = withoutEnding(own);
    if (index === newLines.length - 1) return text;
    const previous = oldLines.at(-1) === '' ? endingOf(actual.at(-1)) : undefined;
    return text + (endingOf(own) ?? previous ?? followingEnding);
  });
  return lines.join('');
}

function noMatch(content: Buffer, edit: Replacement, subject: string): ToolError {
  const isApplied = edit.new_text.trim().length >= 8 && content.includes(edit.new_text);
  const nearest = describeNearest(content.toString().split(/\r?\n/), edit.old_text.split(/\r?\n/));
  return new ToolError(
    'NO_MATCH',
    `${subject}: old_text is not in the file${isApplied ? ', but new_text already is' : ''}. Nothing was changed. ${nearest}`,
  );
}

function ambiguous(content: Buffer, places: Place[], subject: string, reindented: boolean): ToolError {
  const text = content.toString('latin1');
  const lines = places.slice(0, LISTED_MATCHES).map(({ start }) => countOf(text.slice(0, start), '\n') + 1);
  const amount = places.length > LISTED_MATCHES ? `over ${LISTED_MATCHES}` : places.length;
  return new ToolError(
    'AMBIGUOUS',
    `${subject}: old_text matches ${amount} places${reindented ? ' apart from indentation' : ''} ` +
      `(lines ${[...new Set(lines)].join(', ')}). Nothing was changed. ` +
      (reindented ? 'Quote it exactly.' : 'Quote more of the text around it, or set replace_all.'),
  );
}
