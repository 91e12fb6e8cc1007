import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, snapshot, writeTree } from '../support/folders.ts';
import { POSIX } from '../support/requirements.ts';
import { numberedLines, startFiles } from './support.ts';

/** A repository whose working files can be swapped, to get git's own diff between two trees. */
function makeRepository() {
  const folder = makeFolder();
  const git = (...args) =>
    execFileSync('git', ['-c', 'core.autocrlf=false', ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  const record = () => (git('add', '-A'), git('write-tree').trim());
  return { folder, git, record };
}

function replaceTree(folder, tree) {
  for (const name of readdirSync(folder)) if (name !== '.git') rmSync(join(folder, name), { recursive: true });
  writeTree(folder, tree);
}

test("git's diff of new, deleted, renamed, copied and executable files applies and undoes", async () => {
  const long = numberedLines(30);
  const other = long.replaceAll('line', 'another row').replaceAll('text', 'file');
  const before = { 'old name': long, source: other, gone: 'x\n', void: '', run: 'a', bom: '\ufeffa\r\nb\r\n' };
  const after = {
    'd/日本 語': long.replace('line 9 ', 'nine '),
    source: `${other}more\n`,
    copy: other,
    fresh: 'no end',
    run: 'a\n',
    bom: '\ufeffA\r\nb\r\n',
  };
  const { folder, git, record } = makeRepository();
  writeTree(folder, before);
  const from = record();
  replaceTree(folder, after);
  if (POSIX) chmodSync(join(folder, 'run'), 0o755);
  const patch = git('diff', '-C', from, record());
  expect(patch).toMatch(/copy from[^]*rename from/);

  const { ok, root } = await startFiles({ files: before });
  const original = snapshot(root);
  await ok('apply_patch', { patch });
  expect(snapshot(root)).toEqual(snapshot(folder, ['.git']));
  await ok('undo');
  expect(snapshot(root)).toEqual(original);
});

test("any diff that git writes gives git's bytes", async () => {
  const { folder, git, record } = makeRepository();
  const { ok, root } = await startFiles({});
  const line = fc.constantFrom('a\n', 'a\n', 'b\n', '\n', '-- a\n', '++ b\n', '@@ é\n', '\tc \n', '\\ d\n', '-- \n');
  const text = fc
    .tuple(fc.array(line, { maxLength: 14 }), fc.constantFrom('', 'a', 'z'))
    .map((all) => all.flat().join(''));
  const pair = fc
    .tuple(text, text, fc.boolean())
    .map(([a, b, crlf]) => [a, b].map((t) => (crlf ? t.replaceAll('\n', '\r\n') : t)));
  const pairs = await fc.sample(pair, { seed: 5, numRuns: 200 });
  const tree = (side) => Object.fromEntries(pairs.map((sides, index) => [`f${index}`, sides[side]]));
  writeTree(folder, tree(0));
  const from = record();
  writeTree(folder, tree(1));
  const to = record();
  for (const context of ['-U3', '-U1', '-U0']) {
    writeTree(root, tree(0));
    await ok('apply_patch', { patch: git('diff', context, from, to) });
    expect(snapshot(root), context).toEqual(snapshot(folder, ['.git']));
  }
});

test("Codex's patch adds, updates, moves and deletes, or does nothing", async () => {
  const { ok, fails, root, text } = await startFiles({ files: { a: 'one\r\ntwo\r\n', b: 'x\n', 'd/c': 'y\n' } });
  const before = snapshot(root);
  const body =
    '*** Add File: n/new\n+hi\n*** Update File: a\n*** Move to: m/a\n@@\n one\n-two\n+2\n*** Delete File: b\n';
  const patch = (more) => ({ patch: `*** Begin Patch\n${body}${more}*** End Patch` });

  expect(await fails('apply_patch', patch('*** Update File: d/c\n-z\n'))).toMatch(/^NO_MATCH: Hunk 1 of d\/c/);
  expect(await fails('apply_patch', patch('*** Add File: d/c\n+z\n'))).toMatch(/^ALREADY_EXISTS/);
  expect(await fails('apply_patch', patch('*** Delete File: d\n'))).toMatch(/^WRONG_TYPE/);
  expect(await fails('apply_patch', patch('*** Add File: ../out\n+z\n'))).toMatch(/^OUTSIDE_ROOTS/);
  expect(await fails('apply_patch', { patch: 'hello' })).toMatch(/^INVALID_CONTENT/);
  expect(await fails('apply_patch', { patch: '--- a/a\n+++ /dev/null\n@@ -1 +0,0 @@\n-one\n' })).toMatch(/^CONFLICT/);
  expect(snapshot(root)).toEqual(before);

  expect(await ok('apply_patch', patch(''))).toMatch(/^Patched: added n\/new, moved a to m\/a, deleted b \(chg_/);
  expect([text('n/new'), text('m/a')]).toEqual(['hi\n', 'one\r\n2\r\n']);
  await ok('undo');
  expect(snapshot(root)).toEqual(before);
});

test.runIf(POSIX)('a link that a patch has deleted or moved no longer leads to its target', async () => {
  const add = (name) => `*** Add File: ${name}\n+fresh\n`;
  const cases = [
    [`*** Delete File: link\n${add('link')}`, 'link'],
    [`*** Delete File: link\n${add('chain')}`, 'link'],
    [`*** Delete File: folderLink\n${add('folderLink/target')}`, 'folderLink/target'],
    [`*** Update File: link\n*** Move to: moved\n${add('link')}`, 'link'],
    [`*** Update File: folderLink\n*** Move to: moved\n${add('folderLink/target')}`, 'folderLink/target'],
    [`*** Update File: folderLink\n*** Move to: moved\n${add('moved/new')}`, 'folder/new'],
  ];
  const { ok, root, path, text } = await startFiles({ files: { 'folder/target': 'kept\n' } });
  const links = { link: 'folder/target', chain: 'link', folderLink: 'folder' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path(name));
  await ok('read_file', { path: 'link' });
  const before = snapshot(root);
  for (const [patch, written] of cases) {
    await ok('apply_patch', { patch });
    expect([text(written), text('folder/target')], patch).toEqual(['fresh\n', 'kept\n']);
    await ok('undo');
    expect(snapshot(root), patch).toEqual(before);
  }
});
