import {
  defineTool,
  type Draft,
  type Effect,
  listSome,
  reads,
  type ToolContext,
  ToolError,
  writes,
} from '@hatchway/sdk';
import * as z from 'zod';
import { freeLargeContents } from '../largeBuffers.ts';
import { applyHunks } from '../patch/hunks.ts';
import { parsePatch } from '../patch/parse.ts';
import type { FilePatch } from '../patch/types.ts';
import { reportChange } from '../report.ts';
import { refuseWritingDocument } from '../text/documents.ts';
import { openText, refuseBrokenCharacters } from '../text/textFile.ts';
import { hasSeen, noteRewrites, type Rewrite } from '../versions.ts';

interface Outcome {
  done: string;
  rewrite?: Rewrite;
}

export const applyPatch = defineTool({
  name: 'apply_patch',
  title: 'Apply a patch',
  description: 'Apply a unified diff or a "*** Begin Patch" patch, all or nothing. Can add, move and delete files.',
  input: z.object({ patch: z.string() }),
  maxEffects: ['read', 'write'],
  effects: ({ patch }) => parsePatch(patch).flatMap(effectsOf),
  async run({ patch }, ctx) {
    refuseBrokenCharacters(patch, 'patch');
    // A copy is of the file as it was before the patch.
    const files = parsePatch(patch).sort((first, second) => Number(isCopy(second)) - Number(isCopy(first)));
    const paths = files.map(({ path }) => path);
    const { value: outcomes, change } = await ctx.files.change(`Patched ${listSome(paths, 3)}`, (draft) => {
      const staged: Outcome[] = [];
      for (const file of files) staged.push(STAGES[file.action](ctx, draft, file));
      return staged;
    });
    const rewrites = outcomes.flatMap(({ rewrite }) => rewrite ?? []);
    noteRewrites(ctx, rewrites);
    freeLargeContents(rewrites);
    return reportChange(`Patched: ${listSome(outcomes.map(({ done }) => done))}`, change);
  },
});

function isCopy({ source }: FilePatch): boolean {
  return source?.keep === true;
}

function effectsOf({ action, path, source }: FilePatch): Effect[] {
  if (path === '') throw new ToolError('INVALID_CONTENT', 'A file header in the patch names no file.');
  const target = { ...writes(path), noFollow: action === 'delete' };
  return source ? [{ ...(source.keep ? reads : writes)(source.path), noFollow: true }, target] : [target];
}

const STAGES = { add: stageAdd, update: stageUpdate, delete: stageDelete };

function stageAdd(ctx: ToolContext, draft: Draft, { path, hunks, executable }: FilePatch): Outcome {
  const realPath = draft.resolve(path);
  const current = draft.read(path);
  refuseWritingDocument(path, current);
  if (current?.length && !hasSeen(ctx, realPath, current)) {
    throw new ToolError('ALREADY_EXISTS', `The patch adds ${path}, which exists. Nothing was changed. Read it first.`);
  }
  const after = applyHunks(Buffer.of(), hunks, path).content;
  draft.write(path, after, executable ? { mode: 0o755 } : undefined);
  return { done: `${current ? 'replaced' : 'added'} ${path}`, rewrite: { realPath, before: undefined, after } };
}

function stageUpdate(ctx: ToolContext, draft: Draft, patch: FilePatch): Outcome {
  const { path, source, hunks, executable } = patch;
  let done = `updated ${path}`;
  if (source && source.path !== path) {
    if (source.keep) draft.copy(source.path, path);
    else draft.move(source.path, path);
    done = `${source.keep ? 'copied' : 'moved'} ${source.path} to ${path}`;
    if (hunks.length === 0 && executable === undefined) return { done };
  }
  const before = draft.read(path);
  // `diff` and models also write a new file as a change to an empty one.
  const startsEmpty =
    hunks.length === 1 && hunks[0]?.position === 0 && hunks[0].lines.every(({ kind }) => kind === '+');
  if (!before && startsEmpty) return stageAdd(ctx, draft, patch);
  if (!before) throw missing(path);

  let after = before;
  if (hunks.length > 0) {
    const file = openText(ctx.files, path, before);
    const { content, reindented } = applyHunks(file.content, hunks, path);
    after = file.save(content);
    if (reindented) done += " [matched apart from indentation; kept the file's]";
  }
  draft.write(
    path,
    after,
    executable === undefined ? undefined : { mode: modeFor(ctx, source?.path ?? path, executable) },
  );
  return { done, rewrite: { realPath: draft.resolve(path), before, after } };
}

/** Git records only whether a file is executable, so a private file stays private. */
function modeFor(ctx: ToolContext, path: string, executable: boolean): number {
  const mode = ctx.files.stat(path)?.mode ?? 0o644;
  return executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

function stageDelete(ctx: ToolContext, draft: Draft, { path, hunks }: FilePatch): Outcome {
  const type = draft.typeOf(path);
  if (!type) throw missing(path);
  if (type === 'directory') throw new ToolError('WRONG_TYPE', `${path} is a folder. Use delete_path.`);
  const bytes = hunks.length > 0 ? draft.read(path) : undefined;
  if (bytes && applyHunks(openText(ctx.files, path, bytes).content, hunks, path).content.length > 0) {
    throw new ToolError(
      'CONFLICT',
      `${path} has more lines than the patch deletes. Nothing was changed. Read it again.`,
    );
  }
  draft.remove(path);
  return { done: `deleted ${path}` };
}

function missing(path: string): ToolError {
  return new ToolError('NOT_FOUND', `The patch changes ${path}, which does not exist. Nothing was changed.`);
}
