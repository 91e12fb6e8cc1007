import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { idIn } from '../support/hatchway.ts';
import { homeWithPlugin } from '../support/plugins.ts';
import { PROBE, startWithProbe } from './support.ts';

test('a fault costs one clear error and a restart, and disturbs no other plugin', async () => {
  const settings = { limits: { pluginMegabytes: 64 } };
  const { ok, fails } = await startWithProbe({ files: { a: 'text' }, settings });
  expect(await ok('probe_count')).toBe('hello 1');
  expect(await fails('probe_fault', { kind: 'throw' })).toMatch(/^PLUGIN_FAILED: .*probe broke/);
  expect(await fails('probe_fault', { kind: 'nothing' })).toMatch(/^PLUGIN_FAILED: .*no text/);
  expect(await fails('probe_fault', { kind: 'uncopyable' })).toMatch(/^PLUGIN_FAILED: .*could not be cloned/);
  expect(await ok('probe_count')).toBe('hello 2');

  for (const [kind, cause] of Object.entries({ exit: 'crashed', uncaught: 'probe broke', memory: 'out of memory' })) {
    const [failure, read] = await Promise.all([fails('probe_fault', { kind }), ok('read_file', { path: 'a' })]);
    expect(failure).toMatch(new RegExp(`^PLUGIN_FAILED: The probe plugin .*${cause}`));
    expect(read).toBe('text');
    expect(await ok('probe_count')).toBe('hello 1');
  }
  expect(await ok('health')).toMatch(/probe.*3/);
});

test.each(['spin', 'wait'])('a plugin that hangs (%s) times out, and the very next call works', async (kind) => {
  const { ok, fails, call } = await startWithProbe({ settings: { limits: { callSeconds: 2 } } });
  await vi.waitFor(async () => expect((await call('probe_count')).isError).toBe(false), { timeout: 20_000 });
  expect(await fails('probe_fault', { kind })).toMatch(/^TIMEOUT: probe_fault did not finish within 2 s/);
  expect(await ok('probe_count')).toMatch(/^hello/);
});

test('what a plugin prints never reaches the protocol', async () => {
  const { ok, client, stderr } = await startWithProbe();
  const errors = [];
  client.onerror = (error) => errors.push(error);
  expect(await ok('probe_print')).toBe('printed');
  await vi.waitFor(() => expect(stderr().match(/noise/g)).toHaveLength(3), { timeout: 10_000 });
  expect(errors).toEqual([]);
});

test.each([
  ['legacy', 0],
  ['legacy', 1],
  ['modern', 1],
] as const)('progress reaches a %s client, and cancellation the plugin, after %i calls', async (era, earlier) => {
  const { call, ok } = await startWithProbe({ era });
  if (earlier > 0) await ok('probe_count');
  const controller = new AbortController();
  const onprogress = vi.fn(() => controller.abort());
  await expect(call('probe_slow', {}, { signal: controller.signal, onprogress })).rejects.toThrow();
  expect(onprogress).toHaveBeenCalledWith(expect.objectContaining({ progress: 1, total: 2, message: 'half' }));
  await vi.waitFor(async () => expect(await ok('probe_cancelled')).toBe('true'), { timeout: 10_000 });
});

test('a tool is held to its manifest, also through other tools', async () => {
  const { ok, fails, path } = await startWithProbe({ files: { a: 'text' } });
  expect(await fails('probe_undeclared', { path: 'a' })).toMatch(/^PLUGIN_FAILED: .*manifest does not declare/);
  expect(await ok('probe_nested', { name: 'read_file', args: { path: 'a' } })).toBe('text');
  expect(await fails('probe_nested', { name: 'delete_path', args: { path: 'a' } })).toMatch(/^DENIED/);
  expect(await fails('probe_effect', { effect: { kind: 'teleport' } })).toMatch(/^DENIED: .*teleport/);
  expect(fs.existsSync(path('a'))).toBe(true);
});

test('a handle outlives a restart, and belongs to its principal alone', async () => {
  const first = await startWithProbe({ client: 'ada', files: { a: 'text' } });
  const id = await first.ok('probe_mint');
  const change = idIn(await first.ok('delete_path', { path: 'a' }), 'chg');
  expect(id).toMatch(/^task_[a-z0-9]{12,}$/);
  await first.client.close();

  const { home, root } = first;
  const other = await startWithProbe({ home, root, client: 'bob' });
  expect(await other.fails('probe_use', { id })).toMatch(/^NOT_FOUND/);
  expect(await other.fails('undo', { change_id: change })).toMatch(/^NOT_FOUND/);
  expect(await other.ok('list_changes')).not.toContain(change);
  const again = await startWithProbe({ home, root, client: 'ada' });
  expect(await again.ok('probe_use', { id })).toBe('used');
});

test("a plugin's settings are checked, and a wrong one is named", async () => {
  const good = await startWithProbe({ settings: { plugins: { probe: { greeting: 'hi' } } } });
  expect(await good.ok('probe_count')).toBe('hi 1');
  const bad = await startWithProbe({ settings: { plugins: { probe: { greeting: 5 } } } });
  expect(await bad.fails('probe_count')).toMatch(/^INVALID_SETTINGS: .*plugins\.probe\.greeting/);
});

test('a plugin for another SDK is skipped by name', async () => {
  const home = await homeWithPlugin(PROBE);
  const manifest = join(home, 'plugins/probe/manifest.json');
  fs.writeFileSync(manifest, JSON.stringify({ ...JSON.parse(fs.readFileSync(manifest, 'utf8')), sdk: '^9.0.0' }));
  const { ok, fails } = await startWithProbe({ home });
  expect(await fails('probe_count')).toMatch(/^UNKNOWN_TOOL/);
  expect(await ok('health')).toMatch(/probe was skipped: it needs SDK \^9\.0\.0/);
});
