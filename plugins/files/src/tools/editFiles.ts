import { count, defineTool, type Draft, listSome, reads, type ToolContext, ToolError, writes } from '@hatchway/sdk';
import * as z from 'zod';
import { replaceText } from '../edit/replace.ts';
import { freeLargeContents } from '../largeBuffers.ts';
import { reportChange } from '../report.ts';
import { diffHunks } from '../text/diff.ts';
import { openText, refuseBrokenCharacters, type TextFile } from '../text/textFile.ts';
import { noteRewrites, requireHash, type Rewrite } from '../versions.ts';

const editSchema = z.strictObject({
  path: z.string(),
  old_text: z.string(),
  new_text: z.string(),
  replace_all: z.boolean().optional(),
  expected_sha256: z.string().optional(),
});

type Edit = z.output<typeof editSchema>;

interface EditedFile extends Rewrite {
  path: string;
  before: Buffer;
  file: TextFile;
  content: Buffer;
  places: number;
  reindented: boolean;
}

export const editFiles = defineTool({
  name: 'edit_files',
  title: 'Edit files',
  description:
    'Replace text in one or more files, in order, all or nothing. old_text must match once unless replace_all. ' +
    'No earlier read is needed.',
  input: z.object({ edits: z.array(editSchema).min(1), dry_run: z.boolean().optional() }),
  maxEffects: ['read', 'write'],
  effects: ({ edits, dry_run: dryRun }) => pathsOf(edits).map(dryRun ? reads : writes),
  async run({ edits, dry_run: dryRun }, ctx) {
    if (dryRun) return describeDryRun(await ctx.files.preview((draft) => stageEdits(ctx, draft, edits)));
    const summary = `Edited ${listSome(pathsOf(edits), 3)}`;
    const { value: files, change } = await ctx.files.change(summary, (draft) => stageEdits(ctx, draft, edits));
    noteRewrites(ctx, files);
    freeLargeContents(files);
    return reportChange(`Edited ${listSome(files.map(describeEdited))}`, change);
  },
});

function pathsOf(edits: Edit[]): string[] {
  const paths = edits.map(({ path }) => path);
  return paths.length === 1 ? paths : [...new Set(paths)];
}

function stageEdits(ctx: ToolContext, draft: Draft, edits: Edit[]): EditedFile[] {
  const files = new Map<string, EditedFile>();
  for (const [index, edit] of edits.entries()) {
    const { path } = edit;
    refuseBrokenCharacters(edit.old_text, 'old_text');
    refuseBrokenCharacters(edit.new_text, 'new_text');
    const realPath = draft.resolve(path);
    const edited = files.getOrInsertComputed(realPath, () => openForEdits(ctx, draft, path, realPath));
    if (edit.expected_sha256) requireHash(path, edited.before, edit.expected_sha256);
    const replaced = replaceText(edited.content, edit, edits.length > 1 ? `Edit ${index + 1} (${path})` : path);
    edited.content = replaced.content;
    edited.places += replaced.places;
    edited.reindented ||= replaced.reindented;
  }
  for (const edited of files.values()) {
    edited.after = edited.file.save(edited.content);
    draft.write(edited.path, edited.after);
  }
  return [...files.values()];
}

function openForEdits(ctx: ToolContext, draft: Draft, path: string, realPath: string): EditedFile {
  const before = draft.read(path);
  if (!before)
    throw new ToolError('NOT_FOUND', `${path} does not exist. Nothing was changed. write_file creates files.`);
  const file = openText(ctx.files, path, before);
  return { path, realPath, before, after: before, file, content: file.content, places: 0, reindented: false };
}

function describeEdited({ path, places, reindented }: EditedFile): string {
  const several = places > 1 ? ` [${count(places, 'place')}]` : '';
  return path + several + (reindented ? " [matched apart from indentation; kept the file's]" : '');
}

async function describeDryRun(files: EditedFile[]): Promise<string> {
  const sections = ['Dry run: nothing was changed.'];
  for (const edited of files) {
    const hunks = await diffHunks(edited.file.content.toString(), edited.content.toString());
    sections.push(describeEdited(edited), hunks === '' ? '[No difference]' : (hunks ?? '[Too much to show]'));
  }
  return sections.join('\n');
}
