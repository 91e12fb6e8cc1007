import { execFile, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeFolder, snapshot, type Tree, writeTree } from '../support/folders.ts';
import { idIn, type Options, runCli, startHatchway } from '../support/hatchway.ts';
import { describeNeeding } from '../support/requirements.ts';
import { bootWindows, type Windows } from './support/wine.ts';

const r = String.raw;
const SOON = { timeout: 60_000, interval: 200 };

/** Suites of the quick lane that run again here. */
const SHARED_SUITES = [
  'files/',
  'search/names',
  'search/text.test',
  'kernel/approvals',
  'kernel/audit',
  'kernel/paths',
  'sqlite/',
];
/** Their tests that need what Wine lacks: links, Unix modes and devices, a rename of case alone, or Linux's own processes. */
const NOT_UNDER_WINE = [
  'names that trip up a shell',
  'every kind of change is undone',
  'removes a link in it',
  'a read-only folder is deleted',
  'huge, binary, special and missing files',
  'list_directory shows a tree',
  'secrets, links and git data are never searched',
  'a patch killed before',
  'half-made change is never taken',
  'a link that a patch has deleted',
  'a root on another disk',
  'copied and executable files',
  'only a leading ~',
];

const SITE = `require('http').createServer((_, response) => response.end('served')).listen(8123, '127.0.0.1')`;

async function bigPicture() {
  const path = join(makeFolder(), 'big.png');
  const noise = { type: 'gaussian', mean: 128, sigma: 60 } as const;
  await sharp({ create: { width: 2000, height: 1200, channels: 3, background: 'white', noise } }).toFile(path);
  return path;
}

/** Leaves a detached grandchild whose parent has gone, which `taskkill /T` cannot find. */
const FAMILY = `
const { spawn } = require('child_process');
const [, , role] = process.argv;
const start = (next) => spawn(process.execPath, [__filename, next], { detached: true, stdio: 'ignore' });
if (role === 'orphan') require('fs').writeFileSync('orphan.pid', String(process.pid));
if (role === 'middle') start('orphan').unref();
else if (role === 'orphan') setInterval(() => {}, 1000);
else start('middle').on('exit', () => {
  const timer = setInterval(() => {
    if (!require('fs').existsSync('orphan.pid')) return;
    console.log('ready', process.pid, process.ppid);
    clearInterval(timer);
    if (role !== 'leave') setInterval(() => {}, 1000);
  }, 50);
});`;

describeNeeding(['bwrap', '$HATCHWAY_TEST_WINE'], 'the Windows bundle under Wine', () => {
  let windows: Windows;
  let projects = 0;
  beforeAll(async () => void (windows = await bootWindows()));
  afterAll(() => windows?.shutDown());

  async function start(files: Tree, options: Options & { folder?: string } = {}) {
    const folder = options.folder ?? r`C:\users\Zoë Smith\My Project ` + ++projects;
    const onLinux = (name = '') => windows.onLinux(`${folder}\\${name}`);
    fs.mkdirSync(onLinux(), { recursive: true });
    writeTree(onLinux(), files);
    const home = options.home ?? makeFolder();
    const pidFile = `C:\\hatchway-${++projects}.pid`;
    const hatchway = await startHatchway({
      root: folder,
      command: [windows.hatchway],
      ...options,
      home,
      env: { ...options.env, HATCHWAY_HOME: `Z:${home}`, HATCHWAY_TEST_PID_FILE: pidFile },
      // Wine's powershell.exe does nothing, and succeeds.
      settings: { commands: { shell: 'cmd.exe' }, ...options.settings },
    });
    const crash = () => windows.evaluate(`process.kill(${fs.readFileSync(windows.onLinux(pidFile), 'utf8')})`);
    return { ...hatchway, crash, folder, onLinux, read: (name: string) => fs.readFileSync(onLinux(name), 'utf8') };
  }

  const alive = async (...pids: (string | number)[]) =>
    JSON.parse(
      await windows.evaluate(
        `JSON.stringify([${pids}].filter((pid) => { try { return process.kill(pid, 0) } catch { return false } }))`,
      ),
    );

  test('a client reads, searches, edits, runs a script, stops a tree and undoes, with default settings', async () => {
    const text = 'const größe = 1;\r\nconst other = 2;\r\n';
    const h = await start({
      'src/app.js': text,
      'build.cmd': '@echo off\r\necho built %1\r\necho output> out.txt\r\nexit /b 3\r\n',
      'family.js': FAMILY,
    });
    expect(await h.ok('workspace_overview')).toContain('Windows');
    expect(await h.ok('read_file', { path: r`src\app.js` })).toContain('const größe = 1;');
    expect(await h.ok('search_text', { pattern: 'größe' })).toMatch(/src\/app\.js\s+1:.*const größe = 1;$/m);
    expect(await h.ok('find_files', { pattern: r`src\*.js` })).toContain('app.js');

    const edit = { path: 'src/app.js', old_text: '1;\nconst other', new_text: '1;\nconst added = 0;\nconst other' };
    const edited = await h.ok('edit_files', { edits: [edit] });
    expect(h.read('src/app.js')).toBe('const größe = 1;\r\nconst added = 0;\r\nconst other = 2;\r\n');

    const built = (await h.approved('run_command', { argv: [r`.\build.cmd`, 'now'] })).text;
    expect(built).toMatch(/built "?now"?\n/);
    expect(built).toMatch(/exit\D+3/i);
    await h.ok('undo', { change_id: idIn(built, 'chg') });
    expect(fs.existsSync(h.onLinux('out.txt'))).toBe(false);

    const started = await h.approved('run_command', { argv: [windows.nodePath, 'family.js'], wait_seconds: 0 });
    const job_id = idIn(started.text, 'job');
    const [, leader] = /ready (\d+)/.exec(await h.ok('job_output', { job_id, until: 'ready \\d+ ', wait_seconds: 45 }));
    expect(await alive(leader, h.read('orphan.pid'))).toHaveLength(2);
    await h.ok('job_stop', { job_id });
    expect(await alive(leader, h.read('orphan.pid'))).toEqual([]);

    await h.ok('undo', { change_id: idIn(edited, 'chg') });
    expect(h.read('src/app.js')).toBe(text);
  });

  test('the suites for files, search, state and the path guard pass', async () => {
    const report = join(makeFolder(), 'report.json');
    const args = [
      ...[
        'node_modules/vitest/vitest.mjs',
        'run',
        '--project',
        'quick',
        ...SHARED_SUITES.map((name) => `tests/${name}`),
      ],
      ...['--testNamePattern', `^(?!.*(${NOT_UNDER_WINE.join('|')}))`, '--testTimeout', '180000'],
      ...['--reporter', 'default', '--reporter', 'json', '--outputFile', report],
    ];
    const env = { ...process.env, HATCHWAY_TEST_COMMAND: windows.hatchway };
    await promisify(execFile)(process.execPath, args, { cwd: join(import.meta.dirname, '../..'), env });
    expect(JSON.parse(fs.readFileSync(report, 'utf8')).numPassedTests).toBeGreaterThan(40);
  });

  test('every other plugin and native library starts', async () => {
    const h = await start({ 'package.json': '{"scripts":{"test":"x"}}', 'web.cjs': SITE }, { profile: 'full' });
    const tool = (name: string, args: object = {}) => h.ok('call_tool', { name, arguments: args });
    fs.copyFileSync(await bigPicture(), h.onLinux('big.png'));
    const [picture] = (await h.call('read_file', { path: 'big.png' })).content.filter(({ type }) => type === 'image');
    expect(picture.data.length).toBeLessThan(1_000_000);

    await tool('create_document', { path: 'a.docx', markdown: '# Größe' });
    expect(await h.ok('read_document', { path: 'a.docx' })).toContain('Größe');
    await h.ok('run_command', { argv: [windows.nodePath, 'web.cjs'], ports: [8123], wait_seconds: 0 });
    await expect.poll(() => tool('web_fetch', { url: 'http://127.0.0.1:8123/' }), SOON).toContain('served');
    expect(await h.fails('git_status')).toMatch(/^UNAVAILABLE: git is not on the PATH/);
    expect(await h.fails('browser_open', { url: 'http://127.0.0.1:8123/' })).toMatch(/^UNAVAILABLE.*install/is);
    expect(await tool('health')).toContain('No problems');
  });

  test("the owner's commands and the HTTP host work from the default state folder", async () => {
    writeTree(windows.onLinux(r`C:\served`), { 'a.txt': 'served over HTTP' });
    const env = { ...process.env, HATCHWAY_HOME: '', HATCHWAY_ROOTS: r`C:\served` };
    const cli = (...args: string[]) => runCli('', args, env, [windows.hatchway]).stdout;
    expect(cli('doctor')).toMatch(/AppData\\Local\\hatchway\\Data is sound.*\n0 failures/s);

    const call = { name: 'read_file', arguments: { path: 'a.txt' } };
    const headers = {
      authorization: `Bearer ${cli('token', 'create', 'tester').trim()}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: call });
    const server = spawn(windows.hatchway, ['serve', '--port', '0'], { env });
    let printed = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (printed += chunk));
    await expect.poll(() => printed, SOON).toContain('/mcp');
    const request = JSON.stringify([/http:\S+\/mcp/.exec(printed)[0], { method: 'POST', headers, body }]);
    // The server ends with this Windows.
    expect(await windows.evaluate(`void fetch(...${request}).then((r) => r.text()).then(console.log)`)).toContain(
      'served over HTTP',
    );
  });

  test('every spelling of a path meets the same guard', async () => {
    const deep = Array(8).fill('a-folder-with-a-name-of-forty-characters').join('/');
    const h = await start(
      { 'Long File Name.txt': 'long', '.env': 'KEY=hidden', 'service-account.json': 'hidden', '.git/hooks/': '' },
      { folder: r`D:\App` },
    );
    writeTree(windows.onLinux(r`D:\App-old`), { 'a.txt': 'outside' });
    const short = (name: string) =>
      windows.evaluate(r`{
        const koffi = require(process.execPath + '/../../node_modules/koffi'), out = Buffer.alloc(600);
        const length = koffi.load('kernel32.dll').func('int GetShortPathNameW(str16, void *, int)')('D:\\App\\${name}', out, 300);
        out.toString('utf16le', 0, length * 2) }`);
    const [shortName, shortSecret] = await Promise.all([short('Long File Name.txt'), short('service-account.json')]);
    expect(shortName).toContain('~');

    for (const path of [
      r`d:\app\LONG FILE NAME.TXT`,
      'D:/App/Long File Name.txt',
      r`\\?\D:\App\Long File Name.txt`,
      r`\App\Long File Name.txt`,
      'D:Long File Name.txt',
      shortName,
    ])
      expect.soft((await h.call('read_file', { path })).text, path).toMatch(/\blong$/m);
    for (const path of [
      r`D:\App-old\a.txt`,
      r`..\App-old\a.txt`,
      r`C:\winePipes.cjs`,
      r`\\localhost\D$\App\.env`,
      'C:x',
    ])
      expect.soft((await h.call('read_file', { path })).text, path).toMatch(/^OUTSIDE_ROOTS/);
    for (const path of ['.ENV', shortSecret])
      expect.soft((await h.call('read_file', { path })).text, path).toMatch(/^APPROVAL_REQUIRED/);
    for (const path of [
      '.env.',
      '.env ',
      'service-account.json.',
      'service-account.json ',
      '.env::$DATA',
      r`\\.\D:\App\.env`,
    ])
      expect.soft(await h.fails('read_file', { path }), path).not.toContain('hidden');
    expect.soft(await h.fails('write_file', { path: r`.GIT\HOOKS\pre-commit`, content: 'x' })).toMatch(/^APPROVAL/);
    for (const path of [
      'nul',
      'COM1.txt',
      'con/a.txt',
      'a.txt.',
      'folder /a.txt',
      'a.txt:stream',
      r`.git.\hooks\pre-commit`,
      'what?.txt',
      'a|b/c.txt',
    ])
      expect.soft((await h.call('write_file', { path, content: 'x' })).text, path).toMatch(/^INVALID_ARGUMENT/);
    expect
      .soft(await h.ok('search_text', { pattern: 'hidden', include_ignored: true }))
      .not.toMatch(/KEY=|1:\s*hidden/);

    const written = await h.ok('write_file', { path: `${deep}/a.txt`, content: 'needle' });
    expect(h.read(`${deep}/a.txt`)).toBe('needle');
    expect.soft(await h.ok('search_text', { pattern: 'needle' })).toContain(`${deep}/a.txt`);
    await h.ok('undo', { change_id: idIn(written, 'chg') });

    expect(fs.readdirSync(h.onLinux()).sort()).toEqual(['.env', '.git', 'Long File Name.txt', 'service-account.json']);

    const twice = await h.call('apply_patch', {
      patch: '*** Begin Patch\n*** Add File: New.txt\n+one\n*** Add File: new.txt\n+two\n*** End Patch',
    });
    expect.soft(twice.isError, twice.text).toBe(true);
    expect.soft(fs.existsSync(h.onLinux('New.txt'))).toBe(false);
  });

  test.for([r`\\wsl.localhost\Ubuntu\home\zoe\app`, '\\\\server\\share\\', 'D:\\'])(
    '%s works as a root',
    async (folder) => {
      const h = await start({ 'sub/a.txt': 'needle\n', 'sub/go.cmd': '@type a.txt' }, { folder, profile: 'full' });
      const path = `${folder.replace(/\\$/, '')}\\sub\\a.txt`;
      expect.soft(await h.ok('list_directory', { path: 'sub' })).toContain('a.txt');
      expect.soft(await h.ok('read_file', { path })).toContain('needle');
      expect.soft(await h.ok('read_file', { path: path.toUpperCase() })).toContain('needle');
      expect.soft(await h.ok('search_text', { pattern: 'needle' })).toMatch(/^sub\/a\.txt/m);
      expect.soft(await h.ok('find_files', { pattern: 'a.txt', path: 'sub' })).toMatch(/^sub\//m);
      expect.soft(await h.ok('run_command', { argv: [r`.\go.cmd`], cwd: 'sub' })).toContain('needle');
      await h.ok('write_file', { path: 'top.txt', content: 'top' });
      await h.ok('undo', { change_id: idIn(await h.ok('delete_path', { path: 'sub' }), 'chg') });
      expect(h.read('sub/a.txt') + h.read('top.txt')).toBe('needle\ntop');
    },
  );

  test('a file that another program holds is named and left whole', async () => {
    const hold = r`
      const open = require(process.execPath + '/../../node_modules/koffi').load('kernel32.dll')
        .func('intptr_t CreateFileW(str16, uint32_t, uint32_t, void *, uint32_t, uint32_t, void *)');
      open('locked.txt', 0x80000000, 1, null, 3, 0, null);
      open('shared.txt', 0x80000000, 3, null, 3, 0, null);
      console.log('holding'); setInterval(() => {}, 1000);`;
    const h = await start(
      { 'locked.txt': 'old', 'shared.txt': 'old', 'free.txt': 'old', 'hold.js': hold },
      { profile: 'full' },
    );
    const job_id = idIn(await h.ok('run_command', { argv: [windows.nodePath, 'hold.js'], wait_seconds: 0 }), 'job');
    await h.ok('job_output', { job_id, until: 'holding', wait_seconds: 45 });
    const edits = (...paths: string[]) => ({
      edits: paths.map((path) => ({ path, old_text: 'old', new_text: 'new' })),
    });

    expect.soft(await h.fails('edit_files', edits('free.txt', 'locked.txt'))).toMatch(/locked\.txt.* in use/);
    expect.soft(await h.fails('delete_path', { path: 'locked.txt' })).toMatch(/locked\.txt.* in use/);
    expect(h.read('free.txt') + h.read('locked.txt')).toBe('oldold');
    await h.ok('edit_files', edits('shared.txt'));
    await h.ok('job_stop', { job_id });
    await h.ok('edit_files', edits('free.txt', 'locked.txt'));
    expect(h.read('shared.txt') + h.read('locked.txt')).toBe('newnew');
  });

  test('modes that Windows lacks, read-only files and reserved names stop no deletion or undo', async () => {
    const h = await start({
      'old.sh': 'a\n',
      'objects/pack': 'packed',
      'objects/nul': 'stray',
      'objects/dot.': 'stray',
    });
    fs.chmodSync(h.onLinux('objects/pack'), 0o444);
    const before = snapshot(h.onLinux());
    const added =
      'diff --git a/new.sh b/new.sh\nnew file mode 100755\n--- /dev/null\n+++ b/new.sh\n@@ -0,0 +1 @@\n+a\n';
    await h.ok('apply_patch', { patch: `${added}diff --git a/old.sh b/old.sh\nold mode 100644\nnew mode 100755\n` });
    await h.ok('undo');
    await h.ok('undo', { change_id: idIn(await h.ok('delete_path', { path: 'objects' }), 'chg') });
    expect(snapshot(h.onLinux())).toEqual(before);
  });

  test('arguments reach a .cmd script as text, and a broken PATHEXT is mended', async () => {
    const shim = `@echo off\r\n"%NODE%" "%~dp0print.js" %*\r\n`;
    const print = 'console.log(JSON.stringify(process.argv.slice(2)))';
    const h = await start(
      { 'tool.cmd': shim, 'print.js': print, 'node_modules/.bin/tool.cmd': shim, 'node_modules/.bin/print.js': print },
      { profile: 'full', env: { PATHEXT: '.CPL', NODE: windows.nodePath } },
    );
    for (const words of [
      ['a b', '', 'größe 日本', 'C:\\dir\\'],
      ['x & echo y> injected.txt', '(a|b)^', '!OS!'],
      ['%OS%'],
      ['"quoted"'],
      ['" & echo y> injected.txt & "'],
    ])
      for (const tool of [r`.\tool`, './node_modules/.bin/tool'])
        expect
          .soft((await h.call('run_command', { argv: [tool, ...words] })).text, tool)
          .toContain(JSON.stringify(words));
    expect.soft((await h.call('run_command', { argv: [r`.\tool`, 'one\ntwo'] })).text).toMatch(/^INVALID_ARGUMENT/);
    expect.soft(fs.existsSync(h.onLinux('injected.txt'))).toBe(false);
    expect
      .soft((await h.call('run_command', { argv: ['no-such-program'] })).text)
      .toMatch(/^UNAVAILABLE.*not on the PATH/);
    expect.soft((await h.call('run_command', { argv: ['tool'] })).text).toMatch(/^UNAVAILABLE.*not on the PATH/);
    expect.soft(await h.ok('run_command', { argv: ['cmd', '/c', 'exit', '7'], tty: true })).toMatch(/exit 7/);
    expect.soft(await h.ok('run_command', { command: 'echo größe' })).toContain('größe');
    expect
      .soft(await h.ok('run_command', { argv: [`${windows.installPath}\\hatchway.cmd`, '--version'] }))
      .toMatch(/^\d+\.\d+\.\d+/m);
  });

  test('"always" for a script lapses when it changes, however Windows spells it', async () => {
    const h = await start({ 'tools/build.cmd': '@echo first' });
    const calls = [{ command: r`tools\build.cmd` }, { argv: [r`.\tools\build`] }];
    for (const call of calls) {
      await h.approved('run_command', call, '--always');
      expect(await h.ok('run_command', call)).toContain('first');
    }
    await h.ok('write_file', { path: 'tools/build.cmd', content: ' and second', mode: 'append' });
    for (const call of calls) expect(await h.fails('run_command', call)).toMatch(/^APPROVAL_REQUIRED/);
  });

  test('a job outlives Hatchway, and no process outlives its job or its keeper', async () => {
    const home = makeFolder();
    const first = await start({ 'family.js': FAMILY, 'left/': '' }, { profile: 'full', home });
    await first.ok('run_command', { argv: [windows.nodePath, '../family.js', 'leave'], cwd: 'left', wait_seconds: 45 });
    await expect.poll(() => alive(first.read('left/orphan.pid')), SOON).toEqual([]);

    const job_id = idIn(
      await first.ok('run_command', { argv: [windows.nodePath, 'family.js'], wait_seconds: 0 }),
      'job',
    );
    await first.crash();
    const h = await start({}, { profile: 'full', home, folder: first.folder });
    const [, leader, keeper] = /ready (\d+) (\d+)/.exec(
      await h.ok('job_output', { job_id, until: 'ready \\d+ \\d+', wait_seconds: 45 }),
    );

    const approve = [windows.nodePath, `${windows.installPath}\\hatchway.cjs`, 'approve', 'apr_000000000000'];
    const unmarked = `set "HATCHWAY_JOB=" && ${approve.map((word) => `"${word}"`).join(' ')}`;
    expect.soft(await h.ok('run_command', { command: unmarked })).toContain("the owner's command");

    await windows.evaluate(`process.kill(${keeper})`);
    await expect.poll(() => alive(leader, h.read('orphan.pid')), SOON).toEqual([]);
    expect((await h.call('job_output', { job_id })).text).toContain('lost');
  });

  test("a bridged server behind a .cmd shim works, and its tree ends with Hatchway's crash", async () => {
    const folder = r`C:\users\Zoë Smith\bridged`;
    const server = `require('fs').writeFileSync(__dirname + '/server.pid', String(process.pid)); setInterval(() => {}, 1000);
      require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
        const { id, method, params } = JSON.parse(line);
        const result = {
          initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
          'tools/list': { tools: [{ name: 'greet', inputSchema: { type: 'object' } }] },
          'tools/call': { content: [{ type: 'text', text: 'hello ' + process.argv[2] }] },
        }[method];
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'unknown' } }) }));
      });`;
    const child = { command: `${folder}\\server`, args: ['you & me'], allowTools: ['greet'] };
    const h = await start(
      { 'server.js': server, 'server.cmd': `@"%~dp0..\\..\\..\\bundle\\node.exe" "%~dp0server.js" %*\r\n` },
      { folder, settings: { mcpServers: { child } } },
    );
    fs.symlinkSync(windows.onLinux(`${windows.installPath}\\node`), windows.onLinux(r`C:\bundle`));
    expect(await h.ok('call_tool', { name: 'child__greet', arguments: {} })).toContain('hello you & me');
    expect(await alive(h.read('server.pid'))).toHaveLength(1);
    await h.crash();
    await expect.poll(() => alive(h.read('server.pid')), SOON).toEqual([]);
  });
});
