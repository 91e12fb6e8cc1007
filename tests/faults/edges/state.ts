import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { ProcessLock } from '../../../kernel/src/state/processLock.ts';
import { makeFolder } from '../../support/folders.ts';
import { runCli, startHatchway } from '../../support/hatchway.ts';
import { eventually } from '../../support/longRunning.ts';
import { queryState } from '../support.ts';
import { capped, expectAnswers, longTest } from './support.ts';

test('a change just past its size asks first or is refused', async () => {
  const files = { fits: 'x'.repeat(1_000_000), 'over/a': 'x'.repeat(1_000_000), 'over/b': 'x' };
  const { call } = await capped(startHatchway, { files, settings: { journal: { maxChangeMegabytes: 1 } } });
  await expectAnswers(call, [
    ['delete_path', { path: 'fits' }, /chg_/],
    ['delete_path', { path: 'over' }, /^APPROVAL_REQUIRED/],
    ['copy_path', { from: 'over', to: 'copy' }, /^TOO_LARGE: .*1 MB/],
  ]);
});

/** The start of an archive whose one file has this size. */
function tarHeader(bytes: number): Buffer {
  const header = Buffer.alloc(512);
  for (const [at, text] of Object.entries({ 0: 'package/a', 100: '644', 124: bytes.toString(8), 148: '        0' }))
    header.write(text, Number(at));
  header.write(`${header.reduce((sum, byte) => sum + byte).toString(8)}\0`, 148);
  return header;
}

test("a secret or a plugin's package just past its size is refused", () => {
  const home = makeFolder({ 'large.tgz': gzipSync(tarHeader(500_000_001)) });
  const addServer = (chars: number) =>
    runCli(home, ['mcp', 'add', `s${chars}`, '--env', `API_KEY=${'x'.repeat(chars)}`, '--', 'false']).stderr;
  expect(addServer(100_001)).toContain('at most 100000 characters');
  expect(existsSync(join(home, 'config.json'))).toBe(false);
  expect(runCli(home, ['plugin', 'add', join(home, 'large.tgz'), '--yes']).stderr).toContain('more than 500 MB');
});

longTest('a call just past its age leaves the audit log', async () => {
  const { call, home } = await capped(startHatchway, { settings: { audit: { maxAgeDays: 1 } } });
  for (const path of ['old', 'recent']) await call('write_file', { path, content: '' });
  await eventually(() => expect(queryState(home, `SELECT count(*) FROM audit WHERE outcome = 'ok'`)).toBe(2));
  const age = (rowid: number, ms: number) =>
    `UPDATE audit SET time_ms = ${Date.now() - ms} WHERE rowid = ${rowid} RETURNING 1`;
  queryState(home, age(1, 86_400_001));
  queryState(home, age(2, 86_300_000));
  await startHatchway({ home });
  await eventually(() => expect(queryState(home, 'SELECT group_concat(rowid) FROM audit')).toBe('2'));
});

longTest("a change waits 20 s for another process's, and then does not happen", async () => {
  const { ok, fails, home, path } = await capped(startHatchway);
  await ok('write_file', { path: 'first', content: '' });
  const lock = new ProcessLock(join(home, 'journal.lock'));
  onTestFinished(() => lock.close());
  expect(lock.takeForGood(5000)).toBe(true);
  const started = Date.now();
  expect(await fails('write_file', { path: 'a', content: '' })).toMatch(/^STATE_ERROR: .*busy/);
  expect(Date.now() - started).toBeGreaterThan(19_000);
  expect(existsSync(path('a'))).toBe(false);
  lock.close();
  await ok('write_file', { path: 'a', content: '' });
});
