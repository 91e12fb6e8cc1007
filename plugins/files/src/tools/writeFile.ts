import { count, defineTool, type ToolContext, ToolError, writes } from '@hatchway/sdk';
import * as z from 'zod';
import { reportChange } from '../report.ts';
import { refuseWritingDocument } from '../text/documents.ts';
import { countLines, countOf, endingNear, withEndings } from '../text/lines.ts';
import { openText, refuseBrokenCharacters } from '../text/textFile.ts';
import { noteRewrites, requireHash, requireSeen } from '../versions.ts';

const VERBS = { create: 'Created', overwrite: 'Wrote', append: 'Appended to' } as const;

export const writeFile = defineTool({
  name: 'write_file',
  title: 'Write a file',
  description: 'Write a text file, creating its folders. To overwrite, read it first or pass expected_sha256.',
  input: z.object({
    path: z.string(),
    content: z.string(),
    mode: z.enum(['create', 'overwrite', 'append']).default('create'),
    expected_sha256: z.string().optional().describe('From file_info'),
    exact: z.boolean().optional().describe("Don't keep the file's encoding and line endings"),
  }),
  maxEffects: ['read', 'write'],
  effects: ({ path }) => [writes(path)],
  async run({ path, content, mode, expected_sha256: expected, exact }, ctx) {
    refuseBrokenCharacters(content, 'content');
    const summary = `${VERBS[mode]} ${path}`;
    const { value: rewrite, change } = await ctx.files.change(summary, (draft) => {
      const realPath = draft.resolve(path);
      const current = draft.read(path);
      refuseWritingDocument(path, current);
      if (current?.length && mode === 'create') {
        throw new ToolError('ALREADY_EXISTS', `${path} exists. Use edit_files, or mode "append" or "overwrite".`);
      }
      if (expected) requireHash(path, current, expected);
      const appendTo = mode === 'append' ? current : undefined;

      let after: Buffer;
      if (!current) after = Buffer.from(content);
      else if (exact) after = Buffer.concat([appendTo ?? Buffer.of(), Buffer.from(content)]);
      else after = inStyleOf(ctx, path, current, content, mode === 'append');
      if (current && !appendTo && !expected) requireSeen(ctx, path, realPath, current);
      draft.write(path, after);
      return { realPath, before: appendTo, after };
    });
    noteRewrites(ctx, [rewrite]);
    return reportChange(`${summary}: ${count(countLines(content), 'line')}`, change);
  },
});

/** The new bytes of a file, in the encoding and line endings that it has. */
function inStyleOf(ctx: ToolContext, path: string, current: Buffer, text: string, append: boolean): Buffer {
  const file = openText(ctx.files, path, current);
  if (append) {
    const ending = endingNear(file.content, file.content.length);
    return file.save(Buffer.concat([file.content, Buffer.from(ending ? withEndings(text, ending) : text)]));
  }
  // A caller who sends carriage returns has chosen its endings; one who read the file saw none.
  const old = file.content.toString('latin1');
  const toCrlf = !text.includes('\r\n') && countOf(old, '\r\n') * 2 > countOf(old, '\n');
  return file.save(Buffer.from(toCrlf ? withEndings(text, '\r\n') : text));
}
