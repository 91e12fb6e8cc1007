import {
  defineTool,
  type ErrorCode,
  formatCall,
  isToolError,
  MAX_PAGE_CHARS,
  PAGE_CHARS,
  ToolError,
} from '@hatchway/sdk';
import * as z from 'zod';
import { showFile } from '../read/show.ts';

/** Failures that concern one file. Any other, such as a need for approval, ends the call. */
const FILE_ERRORS: ErrorCode[] = ['NOT_FOUND', 'WRONG_TYPE', 'OUTSIDE_ROOTS', 'DENIED', 'IN_USE', 'IO_ERROR'];

export const readFile = defineTool({
  name: 'read_file',
  title: 'Read a file',
  description: 'Read a text file (paged) or an image.',
  input: z.object({
    path: z.string(),
    offset: z.int().optional().describe('First line, from 1; negative counts from the end'),
    limit: z.int().min(1).optional().describe('Lines'),
    byte_offset: z.int().min(0).optional(),
    changes_only: z.boolean().optional().describe('Diff against your last read'),
  }),
  maxEffects: ['read'],
  run: (args, ctx) => showFile(ctx, args, true),
});

export const readFiles = defineTool({
  name: 'read_files',
  title: 'Read several files',
  description: 'Read several text files at once.',
  input: z.object({ paths: z.array(z.string()).min(1) }),
  maxEffects: ['read'],
  async run({ paths }, ctx) {
    const sections: string[] = [];
    const failures: ToolError[] = [];
    let length = 0;
    for (const path of paths) {
      if (length > 2 * PAGE_CHARS) break;
      let text;
      try {
        ({ text } = await showFile(ctx, { path }, false));
      } catch (error) {
        if (!isToolError(error) || !FILE_ERRORS.includes(error.code)) throw error;
        failures.push(error);
        text = `[Failed] ${error.code}: ${error.message}`;
      }
      const section = `==> ${path} <==\n${text}${text.endsWith('\n') ? '' : '\n'}`;
      sections.push(section);
      length += section.length;
    }
    if (failures[0] && failures.length === paths.length) {
      throw new ToolError(failures[0].code, failures.map(({ message }) => message).join('\n'));
    }
    const rest = paths.slice(sections.length);
    if (rest.length > 0)
      sections.push(`[${rest.length} not read yet] Next: ${formatCall('read_files', { paths: rest })}`);
    return { text: sections.join(''), pageChars: MAX_PAGE_CHARS };
  },
});
