import { formatBytes, formatCall, MAX_PAGE_CHARS, type ToolContext, ToolError, type ToolOutput } from '@hatchway/sdk';
import { refuseReadingDocument } from '../text/documents.ts';
import { noteSeen } from '../versions.ts';
import { type Baseline, baselineOf, describeChanges, keepBaseline } from './baselines.ts';
import { isImage, showImage } from './image.ts';
import { type PageRequest, readPage, type TextSource } from './page.ts';

/** Files up to this size are read whole, which gives them a line count and a remembered version. */
export const WHOLE_FILE_BYTES = 2_000_000;
/** Enough to tell a file's layout. */
const HEAD_BYTES = 8000;
const NO_EARLIER_READ = '[No earlier read to compare with; the text follows]\n';
const TOO_MUCH_CHANGED = '[Too much changed to list; the text follows]\n';

interface ShowRequest extends PageRequest {
  changes_only?: boolean;
}

/** Only an image or a list of changes is waited for. */
export function showFile(ctx: ToolContext, request: ShowRequest, withImage: boolean): ToolOutput | Promise<ToolOutput> {
  const { path } = request;
  using file = ctx.files.open(path);
  const isSmall = file.info.size <= WHOLE_FILE_BYTES;
  const head = file.read(0, isSmall ? file.info.size : HEAD_BYTES);
  refuseReadingDocument(path, head);
  const layout = ctx.files.layoutOf(head);
  // Text may start with GIF89a, but not with the first byte of a PNG or JPEG.
  if ((!layout || (head[0] ?? 0) > 127) && isImage(head)) {
    if (!withImage) return { text: `[An image] See it with ${formatCall('read_file', { path })}` };
    return showImage(path, isSmall ? head : ctx.files.read(path));
  }
  if (!layout) {
    const start = head.toString('hex', 0, 16);
    throw new ToolError('WRONG_TYPE', `${path} is a binary file of ${formatBytes(file.info.size)}, starting ${start}.`);
  }

  const source: TextSource = isSmall
    ? { layout, head, size: head.length, read: (position, length) => head.subarray(position, position + length) }
    : { layout, head, size: file.info.size, read: (position, length) => file.read(position, length) };
  const realPath = file.info.path;
  const baseline = request.changes_only ? baselineOf(ctx, realPath) : undefined;
  if (baseline && isSmall) return showChanges(ctx, realPath, source, request, baseline);
  const cause = baseline ? TOO_MUCH_CHANGED : NO_EARLIER_READ;
  return showPage(ctx, realPath, source, request, request.changes_only ? cause : '');
}

function showPage(
  ctx: ToolContext,
  realPath: string,
  source: TextSource,
  request: PageRequest,
  preface: string,
): ToolOutput {
  const { text, start, end } = readPage(ctx.files, source, request);
  const bytes = source.head;
  const remember = (): void =>
    keepBaseline(ctx, realPath, { bytes, complete: noteSeen(ctx, realPath, bytes, start, end) });
  // Done once the answer has left, and before the next call is taken.
  if (bytes.length === source.size) void Promise.resolve().then(remember);
  return { text: preface + text, pageChars: MAX_PAGE_CHARS };
}

async function showChanges(
  ctx: ToolContext,
  realPath: string,
  source: TextSource,
  request: PageRequest,
  { bytes: earlier, complete }: Baseline,
): Promise<ToolOutput> {
  const bytes = source.head;
  const changes = await describeChanges(ctx.files, earlier, bytes);
  if (!changes) return showPage(ctx, realPath, source, request, TOO_MUCH_CHANGED);
  if (complete) noteSeen(ctx, realPath, bytes);
  keepBaseline(ctx, realPath, { bytes, complete });
  return { text: changes };
}
