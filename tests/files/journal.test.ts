import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder, snapshot } from '../support/folders.ts';
import { idIn } from '../support/hatchway.ts';
import { POSIX } from '../support/requirements.ts';
import { edit, numberedLines, startFiles } from './support.ts';

/** Starts Hatchway so that it is killed just before its nth write to a file in the root. */
function startDoomed(root: string, home: string, writes: number) {
  const preload = join(makeFolder(), 'kill.cjs');
  fs.writeFileSync(
    preload,
    `const fs = require('fs');
     let left = ${writes};
     for (const name of ['renameSync', 'unlinkSync', 'mkdirSync', 'ftruncateSync', 'openSync']) {
       const real = fs[name];
       fs[name] = (...args) => {
         const tops = [${JSON.stringify(root)}, '/proc/self/fd/'];
         const inRoot = name === 'ftruncateSync' || tops.some((top) => String(args[0]).startsWith(top));
         const writes = name !== 'openSync' || args[1] & fs.constants.O_RDWR;
         if (inRoot && writes && --left === 0) process.kill(process.pid, 'SIGKILL');
         return real(...args);
       };
     }`,
  );
  return startFiles({ root, home, env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
}

test('a batch killed from outside midway is wholly old or new after a restart', async () => {
  const names = Array.from({ length: 400 }, (_, index) => `f${index}`);
  const first = await startFiles({ files: Object.fromEntries(names.map((name) => [name, `old ${name}\n`])) });
  const edits = names.flatMap((name) => edit(name, 'old', 'new').edits);
  const call = first.call('edit_files', { edits }).catch(() => undefined);
  while (first.text('f0').startsWith('old')) await nextTurn();
  process.kill(first.pid, 'SIGKILL');
  await call;

  const { ok, text } = await startFiles({ root: first.root, home: first.home });
  const word = (await ok('read_file', { path: 'f0' })).slice(0, 3);
  expect(names.map(text)).toEqual(names.map((name) => `${word} ${name}\n`));
});

test('a patch killed before any one of its writes is wholly taken back', async () => {
  const root = makeFolder({ a: 'A\n', b: 'B\n', c: 'a long line\n', d: 'D\n' });
  const home = makeFolder();
  const before = snapshot(root);
  const move = (from, to) => `*** Update File: ${from}\n*** Move to: ${to}\n`;
  const swap = move('a', 't') + move('b', 'a') + move('t', 'b');
  const patch = `*** Update File: c\n-a long line\n+C\n${swap}${move('d', 'n/d')}*** Add File: d\n+D\n`;

  let kills = 0;
  for (; ; kills++) {
    const doomed = await startDoomed(root, home, kills + 1);
    await doomed.ok('list_directory');
    expect(snapshot(root), `killed before write ${kills}`).toEqual(before);
    if (await doomed.ok('apply_patch', { patch }).catch(() => false)) break;
    // Recovery writes too, so it runs in a process that is not doomed.
    const { ok, fails, client } = await startFiles({ root, home });
    await ok('list_directory');
    expect(await fails('undo')).toMatch(/^NOT_FOUND/);
    await client.close();
  }
  expect(kills).toBeGreaterThanOrEqual(8);
  expect(fs.readFileSync(join(root, 'a'), 'utf8')).toBe('B\n');
});

test("another process's half-made change is never taken for the file's state, and stays in the log", async () => {
  const { ok, fails, cli, text, root, home } = await startFiles({ files: { a: 'old', b: 'old' } });
  const doomed = await startDoomed(root, home, 2);
  await doomed.ok('read_file', { path: 'a' });
  await ok('read_file', { path: 'a' });
  const edits = ['a', 'b'].flatMap((name) => edit(name, 'old', 'new').edits);
  await expect(doomed.call('edit_files', { edits })).rejects.toThrow();
  expect(text('a')).toBe('new');
  expect(await fails('edit_files', edit('a', 'new', 'new'))).toMatch(/^NO_MATCH/);
  expect([text('a'), text('b')]).toEqual(['old', 'old']);
  expect(cli('log').stdout).toMatch(/edit_files .* started/);
});

test.runIf(POSIX && process.getuid() !== 0)('a file that cannot be written takes the whole batch back', async () => {
  const { fails, root, path } = await startFiles({ files: { a: 'x', b: 'x' } });
  fs.chmodSync(path('b'), 0o444);
  const before = snapshot(root);
  const edits = ['a', 'b'].flatMap((name) => edit(name, 'x', 'y').edits);
  expect(await fails('edit_files', { edits })).toMatch(/^IO_ERROR: .*b is protected/);
  expect(snapshot(root)).toEqual(before);
  expect(await fails('undo')).toMatch(/^NOT_FOUND/);
});

// Only Windows lets a program lock a file, so the errors that it gives are injected.
test('a file that another program holds gets a clear error, and nothing is changed', async () => {
  const preload = join(makeFolder(), 'lock.cjs');
  fs.writeFileSync(
    preload,
    `const fs = require('fs');
     for (const syscall of ['open', 'unlink', 'rename']) {
       const real = fs[syscall + 'Sync'];
       fs[syscall + 'Sync'] = (path, ...rest) => {
         const writes = syscall !== 'open' || rest[0] & fs.constants.O_RDWR;
         if (writes && /held$/.test(path)) throw Object.assign(new Error('EBUSY'), { code: 'EBUSY', syscall, path });
         return real(path, ...rest);
       };
     }`,
  );
  const { fails, root } = await startFiles({
    files: { 'd/a': 'x', 'd/held': 'x', 'd/z': 'x' },
    env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` },
  });
  const before = snapshot(root);
  const calls = {
    edit_files: { edits: ['d/a', 'd/held'].flatMap((name) => edit(name, 'x', 'y').edits) },
    delete_path: { path: 'd' },
    move_path: { from: 'd/held', to: 'new/name' },
  };
  for (const [tool, args] of Object.entries(calls)) {
    expect(await fails(tool, args)).toMatch(/^IN_USE: .*held is in use by another program/);
    expect(snapshot(root)).toEqual(before);
  }
  expect(await fails('undo')).toMatch(/^NOT_FOUND/);
});

test.runIf(fs.existsSync('/dev/shm'))('a folder moves to a root on another disk, and back', async () => {
  const other = fs.mkdtempSync('/dev/shm/hatchway-test-');
  onTestFinished(() => fs.rmSync(other, { recursive: true }));
  const { ok, root, path } = await startFiles({ files: { 'd/a': 'x', 'd/e/': '' }, flags: ['--root', other] });
  fs.symlinkSync('a', path('d/link'));
  const before = snapshot(root);
  await ok('move_path', { from: 'd', to: join(other, 'd') });
  expect([snapshot(root), snapshot(other)]).toEqual([{}, before]);
  await ok('undo');
  expect([snapshot(root), snapshot(other)]).toEqual([before, {}]);
});

test('small edits to a large file are undone, and cost the journal little', async () => {
  const text = numberedLines(50_000);
  const hatchway = await startFiles({ files: { a: text } });
  for (let line = 1000; line < 1010; line++) await hatchway.ok('edit_files', edit('a', `line ${line} `, `${line}`));
  const kept = fs.readdirSync(hatchway.home, { recursive: true }).map((name) => fs.statSync(join(hatchway.home, name)));
  expect(kept.reduce((sum, { size }) => sum + size, 0)).toBeLessThan(3 * text.length);
  fs.appendFileSync(hatchway.path('a'), 'later\n');
  for (let undone = 0; undone < 10; undone++) await hatchway.ok('undo');
  expect(hatchway.text('a') === `${text}later\n`).toBe(true);
});

test('a long run of edits to a large file is undone to the first byte, and redone', async () => {
  const text = numberedLines(5000);
  const hatchway = await startFiles({ files: { a: text } });
  for (let step = 1; step <= 40; step++) {
    await hatchway.ok('edit_files', edit('a', `line ${(step * 1777) % 5000} `, `row ${step} `));
  }
  const edited = hatchway.text('a');
  const undos = [];
  for (let step = 1; step <= 40; step++) undos.unshift(idIn(await hatchway.ok('undo'), 'chg'));
  expect(hatchway.text('a') === text).toBe(true);
  for (const change_id of undos) await hatchway.ok('undo', { change_id });
  expect(hatchway.text('a') === edited).toBe(true);
});

test('past its size limit the journal drops the oldest changes', async () => {
  const files = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [name, randomBytes(400_000)]));
  const huge = randomBytes(1_100_000);
  const settings = { journal: { maxMegabytes: 1 } };
  const { ok, fails, approved, cli, home, bytes } = await startFiles({ files: { ...files, huge }, settings });
  const ids = [];
  for (const path of Object.keys(files)) ids.push(idIn(await ok('delete_path', { path }), 'chg'));
  await expect.poll(() => cli('changes').stdout, { timeout: 20_000, interval: 500 }).not.toContain(ids[1]);
  expect(fs.readdirSync(join(home, 'journal'))).toHaveLength(2);
  expect(await fails('undo', { change_id: ids[0] })).toMatch(/^NOT_FOUND/);
  await ok('undo', { change_id: ids[3] });
  expect(bytes('d').equals(files.d)).toBe(true);
  expect((await approved('delete_path', { path: 'huge' })).text).toContain('too large to undo');
});

test('past its age limit the journal drops a change', async () => {
  const settings = { journal: { maxAgeDays: 1 } };
  const first = await startFiles({ files: { old: randomBytes(100_000), recent: 'x' }, settings });
  const { root, home } = first;
  const old = idIn(await first.ok('delete_path', { path: 'old' }), 'chg');
  await first.client.close();

  const clock = join(makeFolder(), 'clock.cjs');
  fs.writeFileSync(clock, 'const now = Date.now; Date.now = () => now() + 2 * 86_400_000;');
  const { ok, cli, text } = await startFiles({
    root,
    home,
    env: { NODE_OPTIONS: `--require ${JSON.stringify(clock)}` },
  });
  await ok('delete_path', { path: 'recent' });
  await expect.poll(() => cli('changes').stdout, { timeout: 20_000, interval: 500 }).not.toContain(old);
  expect(fs.readdirSync(join(home, 'journal'))).toEqual([]);
  await ok('undo');
  expect(text('recent')).toBe('x');
});
