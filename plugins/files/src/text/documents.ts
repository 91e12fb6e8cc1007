import { formatCall, ToolError } from '@hatchway/sdk';

const DOCUMENT = /\.(doc[xm]|xls[xm]|ppt[xm]|pdf)$/i;
const PERCENT = 0x25;

function isDocument(path: string, bytes?: Buffer): boolean {
  return DOCUMENT.test(path) || (bytes?.[0] === PERCENT && /^%PDF-\d\./.test(bytes.toString('latin1', 0, 7)));
}

export function refuseReadingDocument(path: string, head: Buffer): void {
  if (!isDocument(path, head)) return;
  throw new ToolError('WRONG_TYPE', `${path} is a document, not text. Use ${formatCall('read_document', { path })}`);
}

export function refuseWritingDocument(path: string, current: Buffer | undefined): void {
  if (!isDocument(path, current)) return;
  const editor = /\.xls.$/i.test(path) ? 'edit_workbook' : 'edit_document';
  const way = current && /\.(doc|xls|ppt).$/i.test(path) ? editor : 'create_document';
  throw new ToolError(
    'WRONG_TYPE',
    `${path} is a document, and plain text would ruin it. Use ${way} (see find_tools); read_document shows its content.`,
  );
}
