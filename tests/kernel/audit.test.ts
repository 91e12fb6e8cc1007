import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeFolder } from '../support/folders.ts';
import { startHatchway } from '../support/hatchway.ts';
import { startWithProbe } from './support.ts';

const exported = (cli) =>
  cli('log', '--ndjson')
    .stdout.split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test('every call is logged with its decision and outcome, and without content or credentials', async () => {
  const { call, cli, client } = await startHatchway({ files: { '.env': 'x' }, client: 'ada' });
  await call('write_file', { path: 'a', content: 'private words' });
  await call('read_file', { path: '../outside' });
  await call('read_file', { path: '.env' });
  await call('no_such_tool', { url: 'http://me:hunter2@localhost/?api_key=hunter3', body: 'private words' });
  await call('batch', { calls: [{ name: 'read_file', arguments: { path: 'a' } }] });
  await client.close();

  const rows = exported(cli);
  expect(rows.map(({ principal, tool, decision, outcome }) => [principal, tool, decision, outcome].join(' '))).toEqual([
    'ada write_file allow ok',
    'ada read_file deny OUTSIDE_ROOTS',
    'ada read_file ask APPROVAL_REQUIRED',
    'ada no_such_tool none UNKNOWN_TOOL',
    'ada read_file allow ok',
  ]);
  expect(rows[0]).toMatchObject({ arguments: { path: 'a', content: '<13 chars>' }, durationMs: expect.any(Number) });
  expect(JSON.stringify(rows)).not.toMatch(/private words|hunter/);
  expect(cli('log', '--tool', 'write_file').stdout).toMatch(/^.*ada {2}write_file {2}allow {2}ok.*\n$/);
});

test('the log is held to its size', async () => {
  const { call, cli } = await startHatchway({ settings: { audit: { maxRows: 3 } } });
  for (const path of 'abcdef') await call('file_info', { path });
  await vi.waitFor(() => expect(exported(cli).map((row) => row.arguments.path)).toEqual(['d', 'e', 'f']), {
    timeout: 30_000,
    interval: 1000,
  });
});

test('unreadable state is kept and reported, and nothing changes meanwhile', async () => {
  const garbage = 'not a database '.repeat(500);
  const home = makeFolder({ 'state.db': garbage });
  const { ok, fails, path } = await startHatchway({ home });
  expect(await fails('write_file', { path: 'a', content: 'x' })).toMatch(/^STATE_ERROR: .*state\.db/);
  expect(fs.existsSync(path('a'))).toBe(false);
  expect(fs.readFileSync(join(home, 'state.db'), 'utf8')).toBe(garbage);
  fs.renameSync(join(home, 'state.db'), join(home, 'broken.db'));
  expect(await ok('write_file', { path: 'a', content: 'x' })).toContain('chg_');
});

test('a tool that can change things runs only once its row is written, even one that bypasses the journal', async () => {
  const { ok, fails, path, home } = await startWithProbe();
  await ok('probe_touch', { path: path('first') });
  const state = new Sqlite(join(home, 'state.db'));
  onTestFinished(() => void state.close());
  await expect.poll(() => state.prepare('SELECT outcome FROM audit').pluck().all()).toEqual(['ok']);

  state.exec('BEGIN IMMEDIATE');
  const waiting = ok('probe_touch', { path: path('late') });
  await sleep(300);
  expect(fs.existsSync(path('late'))).toBe(false);
  state.exec('ROLLBACK');
  await waiting;
  expect(fs.existsSync(path('late'))).toBe(true);

  state.exec("CREATE TRIGGER refuse BEFORE INSERT ON audit BEGIN SELECT raise(ABORT, 'no room'); END");
  expect(await fails('probe_touch', { path: path('refused') })).toMatch(/^STATE_ERROR: .*no room/);
  state.exec('DROP TRIGGER refuse');
  await ok('probe_touch', { path: path('again') });
  expect(fs.existsSync(path('refused'))).toBe(false);
});

test('reads and changes that are sent together are each logged once', async () => {
  const { ok, cli, client } = await startHatchway({ files: { a: 'x' } });
  const calls = Array.from({ length: 60 }, (_, n) =>
    n % 3 === 0 ? ['read_file', { path: 'a' }] : ['write_file', { path: `f${n}`, content: '' }],
  );
  await Promise.all(calls.map(([tool, args]) => ok(tool, args)));
  await client.close();
  const logged = exported(cli).map((row) => `${row.tool} ${row.arguments.path} ${row.outcome}`);
  expect(logged.sort()).toEqual(calls.map(([tool, { path }]) => `${tool} ${path} ok`).sort());
});

test('a change that is cancelled too late to stop it is logged as done', async () => {
  const { ok, cli, client, path, home } = await startHatchway({});
  await ok('write_file', { path: 'first', content: '' });
  const lock = new Sqlite(join(home, 'journal.lock'));
  onTestFinished(() => void lock.close());
  lock.exec('BEGIN IMMEDIATE');
  const params = { name: 'write_file', arguments: { path: 'late', content: '' } };
  await expect(client.request({ method: 'tools/call', params }, { timeout: 300 })).rejects.toThrow();
  await expect.poll(() => exported(cli).at(-1).outcome, { timeout: 10_000 }).toBe('CANCELLED');
  lock.exec('ROLLBACK');
  await expect
    .poll(() => exported(cli).map((row) => `${row.decision} ${row.outcome}`), { timeout: 10_000 })
    .toEqual(['allow ok', 'allow ok']);
  expect(fs.existsSync(path('late'))).toBe(true);
});
