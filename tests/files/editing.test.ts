import { chmodSync, linkSync, lstatSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { snapshot } from '../support/folders.ts';
import { POSIX } from '../support/requirements.ts';
import { edit, numberedLines, startFiles } from './support.ts';

const latin1 = (text) => Buffer.from(text, 'latin1');

test('an edit keeps the encoding, BOM, line endings and every other byte', async () => {
  const japanese = (word) => iconv.encode(`// 日本語のコメントです。表示する\nint ${word};\n`, 'shift_jis');
  const cases = {
    crlf: ['a\r\nb\r\n', 'a\nb', 'a\nx\nb', 'a\r\nx\r\nb\r\n'],
    cr: ['a\rb\r', 'a\nb', 'a\nx\nb', 'a\rx\rb\r'],
    bom: ['\ufeffx=1', 'x=1', 'x=2', '\ufeffx=2'],
    utf16: [Buffer.from('fffe68006900', 'hex'), 'hi', 'hé', Buffer.from('fffe6800e900', 'hex')],
    utf32: [iconv.encode('\ufeffa\n', 'utf-32be'), 'a', '😀', iconv.encode('\ufeff😀\n', 'utf-32be')],
    western: [latin1('x=1\nAcme\x99\x81\n'), 'x=1', 'x=2', latin1('x=2\nAcme\x99\x81\n')],
    accents: [latin1('caf\xe9\n'), 'café', 'crème', latin1('cr\xe8me\n')],
    japanese: [japanese('x'), 'int x', 'int 数', japanese('数')],
    damaged: [latin1('\xc3\xa9\xc3\xa9 \xff x'), 'x', 'é', latin1('\xc3\xa9\xc3\xa9 \xff \xc3\xa9')],
    dollars: ['X', 'X', '$$5 $&', '$$5 $&'],
  };
  const files = Object.fromEntries(Object.entries(cases).map(([path, [before]]) => [path, before]));
  const { ok, fails, bytes } = await startFiles({ files });
  expect(await fails('edit_files', edit('western', 'x=1', 'x=日'))).toMatch(/^INVALID_CONTENT: .*cannot hold "日"/);
  // The second byte of 表 is a backslash.
  expect(await fails('edit_files', edit('japanese', '\\', '/'))).toMatch(/^NO_MATCH/);
  for (const [path, [, from, to, after]] of Object.entries(cases)) {
    expect(await ok('edit_files', edit(path, from, to))).toMatch(/^Edited \w+ \(chg_\w+\)$/);
    expect(bytes(path), path).toEqual(Buffer.from(after));
  }
});

test('a miss, an ambiguous match and a dry run change nothing in any file', async () => {
  const { ok, fails, root, text } = await startFiles({
    files: { a: 'one\n', b: numberedLines(300), tabs: '\treturn 1\n' },
  });
  const before = snapshot(root);
  const withA = (...rest) => ({ edits: [...edit('a', 'one', 'two').edits, ...edit(...rest).edits] });

  const miss = await fails('edit_files', withA('b', numberedLines(300).replace('150 of the', '150 of thy'), ''));
  expect(miss).toMatch(/^NO_MATCH: Edit 2 \(b\)/);
  expect(miss).toContain('line 150:\n file: "line 150 of the text"\n sent: "line 150 of thy text"');
  expect(await fails('edit_files', withA('b', 'line 30', ''))).toMatch(/^AMBIGUOUS: .*2 places \(lines 30, 300\)/);
  expect(await fails('edit_files', withA('none', 'x', ''))).toMatch(/^NOT_FOUND/);
  expect(await fails('edit_files', withA('b', '', 'x'))).toMatch(/^INVALID_ARGUMENT/);
  expect(await fails('edit_files', withA('b', 'line 7 ', '', { expected_sha256: '0'.repeat(64) }))).toMatch(
    /^CONFLICT/,
  );
  expect(await ok('edit_files', { ...edit('a', 'one', 'two'), dry_run: true })).toContain('-one\n+two');
  expect(await ok('edit_files', edit('a', 'one', 'one'))).toMatch(/^No change/);
  expect(snapshot(root)).toEqual(before);

  expect(await ok('edit_files', withA('./a', 'two', 'three'))).toContain('a [2 places]');
  expect(text('a')).toBe('three\n');
  expect(await ok('edit_files', edit('b', 'line', 'row', { replace_all: true }))).toContain('300 places');
  expect(await ok('edit_files', edit('tabs', '    return 1', '    return 2'))).toContain('indentation');
  expect(text('tabs')).toBe('\treturn 2\n');
});

test.runIf(POSIX)('an edit keeps the mode, hard links and symbolic links', async () => {
  const { ok, fails, path, text } = await startFiles({ files: { a: 'one two\n' } });
  chmodSync(path('a'), 0o755);
  linkSync(path('a'), path('hard'));
  symlinkSync('a', path('soft'));
  await ok('edit_files', edit('soft', 'one', '1'));
  expect(text('hard')).toBe('1 two\n');
  expect(statSync(path('a'))).toMatchObject({ mode: 0o100755, nlink: 2 });
  expect(lstatSync(path('soft')).isSymbolicLink()).toBe(true);

  const both = { edits: [...edit('a', '1', 'one').edits, ...edit('hard', 'two', '2').edits] };
  expect(await fails('edit_files', both)).toMatch(/^CONFLICT: .*hard links/);
  expect(text('a')).toBe('1 two\n');
});

test('simultaneous edits all land, also from two processes', async () => {
  const first = await startFiles({ files: { a: numberedLines(40) } });
  const second = await startFiles({ root: first.root, home: first.home });
  await Promise.all(
    Array.from({ length: 40 }, (_, index) =>
      (index % 2 ? first : second).ok('edit_files', edit('a', `line ${index + 1} of`, `row ${index + 1} of`)),
    ),
  );
  expect(first.text('a')).toBe(numberedLines(40).replaceAll('line', 'row'));
});

test('overwriting needs the hash, or knowledge of the current version', async () => {
  const files = { log: 'old\n', long: numberedLines(50), blind: 'a b\n' };
  const { ok, fails, path, text } = await startFiles({ files, flags: ['--catalog', 'full'] });
  const overwrite = (name, more = {}) => ({ path: name, content: 'new\n', mode: 'overwrite', ...more });

  expect(await fails('write_file', { path: 'log', content: 'new\n' })).toMatch(/^ALREADY_EXISTS: .*append/);
  expect(await fails('write_file', overwrite('log'))).toMatch(/^CONFLICT: You have not read log/);
  await ok('read_file', { path: 'log' });
  writeFileSync(path('log'), 'odd\n');
  expect(await fails('write_file', overwrite('log'))).toMatch(/^CONFLICT: log has changed/);
  await ok('read_file', { path: 'log' });
  await ok('write_file', { path: 'log', content: 'more\n', mode: 'append' });
  await ok('edit_files', edit('log', 'more', 'less'));
  expect(text('log')).toBe('odd\nless\n');
  await ok('write_file', overwrite('log'));
  await ok('write_file', overwrite('log', { content: 'newer\n' }));
  expect(text('log')).toBe('newer\n');

  await ok('read_file', { path: 'long', limit: 10 });
  expect(await fails('write_file', overwrite('long'))).toContain('only part');
  await ok('read_file', { path: 'long', offset: 11 });
  await ok('write_file', overwrite('long'));

  await ok('edit_files', edit('blind', 'a', 'c'));
  expect(await fails('write_file', overwrite('blind'))).toContain('file_info {"path":"blind"}');
  expect(await fails('write_file', overwrite('blind', { expected_sha256: 'f'.repeat(64) }))).toMatch(/^CONFLICT/);
  const [, hash] = /sha256: (\w+)/.exec(await ok('file_info', { path: 'blind' }));
  await ok('write_file', overwrite('blind', { expected_sha256: hash }));
  expect(text('blind')).toBe('new\n');
});

test('write_file follows the style of the file unless told not to', async () => {
  const utf16 = (text) => iconv.encode(`\ufeff${text}`, 'utf-16le');
  const { ok, bytes, text } = await startFiles({ files: { a: utf16('a\r\n') } });
  await ok('read_file', { path: 'a' });
  await ok('write_file', { path: 'a', content: 'b\n', mode: 'overwrite' });
  await ok('write_file', { path: 'a', content: 'c\n', mode: 'append' });
  expect(bytes('a')).toEqual(utf16('b\r\nc\r\n'));
  await ok('write_file', { path: 'a', content: 'd\n', mode: 'overwrite', exact: true });
  expect(text('a')).toBe('d\n');
  expect(await ok('write_file', { path: 'x/y/z', content: '[1]\r\n' })).toMatch(/^Created x\/y\/z: 1 line \(chg_/);
  expect(text('x/y/z')).toBe('[1]\r\n');
});

test('text never lands in a document or a binary file', async () => {
  const files = {
    'a.DOCX': 'PK\x03\x04\0text',
    'b.xlsx': 'PK\x03\x04\0text',
    scan: '%PDF-1.4\ntext\n',
    bin: '\x01\0\0text',
  };
  const { fails, root } = await startFiles({ files });
  const before = snapshot(root);
  const advice = { 'a.DOCX': 'edit_document', 'b.xlsx': 'edit_workbook', scan: 'create_document', bin: 'binary' };
  for (const [path, word] of Object.entries(advice)) {
    for (const mode of ['overwrite', 'append']) {
      expect(await fails('write_file', { path, content: 'x', mode })).toContain(word);
    }
    expect(await fails('edit_files', edit(path, 'text', 'x'))).toContain(word);
    expect(await fails('apply_patch', { patch: `--- a/${path}\n+++ b/${path}\n@@\n-text\n` })).toContain(word);
  }
  expect(await fails('write_file', { path: 'new.pptx', content: 'x' })).toContain('create_document');
  expect(snapshot(root)).toEqual(before);
});

test('what was read stays known after many other reads, and a change from outside is still noticed', async () => {
  const others = Array.from({ length: 80 }, (_, n) => `other${n}`);
  const files = Object.fromEntries(
    ['early', 'earlyChanged', ...others, 'late', 'lateChanged'].map((name) => [name, 'old']),
  );
  const { ok, fails, path, text } = await startFiles({ files });
  for (const name of Object.keys(files)) await ok('read_file', { path: name });
  for (const name of ['early', 'late']) {
    writeFileSync(path(`${name}Changed`), 'OLD');
    const overwrite = { content: 'new', mode: 'overwrite' };
    await ok('write_file', { path: name, ...overwrite });
    expect(await fails('write_file', { path: `${name}Changed`, ...overwrite })).toMatch(/changed since you read it/);
    expect([text(name), text(`${name}Changed`)]).toEqual(['new', 'OLD']);
  }
});

test('large twin files take one edit after another in any encoding, and are undone', async () => {
  const save = {
    plain: (text) => Buffer.from(text),
    bom: (text) => Buffer.from(`\ufeff${text}`),
    wide: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    cr: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  };
  const text = numberedLines(12_000);
  const edited = text.replace('line 7 of', 'row 7 of').replace('line 9 of', 'row 9 of');
  for (const [form, bytesOf] of Object.entries(save)) {
    const { ok, bytes } = await startFiles({ files: { a: bytesOf(text), b: bytesOf(text) } });
    await ok('edit_files', { edits: ['a', 'b'].flatMap((name) => edit(name, 'line 7 of', 'row 7 of').edits) });
    const hunk = '-line 9 of the text\n+row 9 of the text\n';
    await ok('apply_patch', { patch: `*** Update File: a\n${hunk}*** Update File: b\n${hunk}` });
    const hold = (wanted) => ['a', 'b'].every((name) => bytes(name).equals(bytesOf(wanted)));
    expect(hold(edited), form).toBe(true);
    await ok('undo');
    await ok('undo');
    expect(hold(text), form).toBe(true);
  }
});
