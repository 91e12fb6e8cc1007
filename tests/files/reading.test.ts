import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { appendFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { encode as tokenize } from 'gpt-tokenizer/encoding/o200k_base';
import iconv from 'iconv-lite';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { POSIX } from '../support/requirements.ts';
import { numberedLines, readPages, startFiles } from './support.ts';

test('the nine core tools cost at most 1,200 tokens', async () => {
  const { client } = await startFiles({});
  const names = /^(read_files?|list_directory|write_file|edit_files|apply_patch|(move|delete)_path|undo)$/;
  const tools = (await client.listTools()).tools.filter(({ name }) => names.test(name));
  expect(tools).toHaveLength(9);
  const catalog = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(tokenize(JSON.stringify(catalog)).length).toBeLessThanOrEqual(1200);
});

test('text comes back bare, and any other form is named', async () => {
  const japanese = '// 日本語のコメントです。表示する\n';
  const files = {
    plain: 'hi\n',
    empty: '',
    bom: '\ufeffhi\r\n',
    utf16: Buffer.from('fffe68006900', 'hex'),
    unmarked: iconv.encode('hi\n', 'utf-16be'),
    western: iconv.encode('Acme™ café\n', 'windows-1252'),
    japanese: iconv.encode(japanese, 'shift_jis'),
    mixed: 'a\r\nb\n',
    mac: 'a\rb\r',
  };
  const { ok } = await startFiles({ files });
  const texts = {};
  for (const path of Object.keys(files)) texts[path] = await ok('read_file', { path });
  expect(texts).toEqual({
    plain: 'hi\n',
    empty: '[Empty file]',
    bom: 'hi\n[UTF-8 with BOM; CRLF]',
    utf16: 'hi\n[UTF-16LE with BOM]',
    unmarked: 'hi\n[UTF-16BE]',
    western: 'Acme™ café\n[Windows-1252]',
    japanese: `${japanese}[CP932]`,
    mixed: 'a\nb\n[mixed CRLF and LF]',
    mac: 'a\nb\n[CR]',
  });
});

test('a few words in a legacy code page are read right, alone or among code', async () => {
  const samples = {
    'windows-1252': [
      'café',
      '"Müller"',
      '© 2020 Acme',
      '5 €',
      'señor año',
      'Größe',
      'it’s “ok”',
      '20°C',
      '£5',
      'à',
    ].concat(['crème brûlée à la', 'São João', 'blåbærsyltetøy', 'int µs', 'naïve', 'Été à Noël', 'ação não']),
    'windows-1250': ['Funkcja zwraca wartość średnią, jeśli lista nie jest pusta. Błąd zgłaszany jest później.'],
    'windows-1251': ['Привет, мир'],
    'windows-1253': ['Καλημέρα κόσμε'],
    'windows-1254': ['Bu işlev değeri döndürür, başarısız olursa çıkış yapılır'],
    gbk: ['这是一个测试文件'],
    big5: ['這是一個測試檔案'],
    'euc-kr': ['테스트 파일입니다'],
    'euc-jp': ['日本語のコメントです'],
    shift_jis: ['テスト', '結果を表示する'],
  };
  const code = 'int main(void) {\n  return compute(value) + 1; // the result\n}\n'.repeat(20);
  const cases = Object.entries(samples).flatMap(([encoding, texts]) =>
    texts.flatMap((text) => ['', code].map((rest) => ({ text, bytes: iconv.encode(`${text}\n${rest}`, encoding) }))),
  );
  const { ok } = await startFiles({ files: Object.fromEntries(cases.map(({ bytes }, index) => [index, bytes])) });
  const firstLines = cases.map(async (_, index) => (await ok('read_file', { path: `${index}` })).split('\n')[0]);
  expect(await Promise.all(firstLines)).toEqual(cases.map(({ text }) => text));
});

test('pages join up to the whole text', async () => {
  const text = numberedLines(3000);
  const line = `${JSON.stringify(Array.from({ length: 6000 }, (_, index) => `é😀${index}`))}\n`;
  // U+0A41 followed by U+4100 holds the bytes of a line feed, out of step.
  const wide = `\u0a41\u4100\n${line}${text}`;
  const hatchway = await startFiles({ files: { text, line, wide: iconv.encode(`\ufeff${wide}`, 'utf-16le') } });
  const { ok, fails } = hatchway;

  const pages = await readPages(hatchway, 'read_file', { path: 'text' });
  expect(pages.join('')).toBe(text);
  expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(12_000);
  expect((await readPages(hatchway, 'read_file', { path: 'line', limit: 1 })).join('')).toBe(line);
  expect((await readPages(hatchway, 'read_file', { path: 'wide' })).join('')).toBe(wide);

  expect(await ok('read_file', { path: 'text', offset: 5, limit: 1 })).toBe(
    'line 5 of the text\n[Lines 5-5 of 3000] Next: read_file {"path":"text","offset":6,"limit":1}',
  );
  expect(await ok('read_file', { path: 'text', offset: -1 })).toBe('line 3000 of the text\n[Lines 3000-3000 of 3000]');
  expect(await fails('read_file', { path: 'text', offset: 3001 })).toMatch(/^INVALID_ARGUMENT: .*only 3000 lines/);
});

test('huge, binary, special and missing files get a bounded answer', async () => {
  const files = { log: numberedLines(200_000), sparse: numberedLines(1000), bin: Buffer.of(1, 0, 0, 2), 'd/': '' };
  const { ok, fails, path } = await startFiles({ files: { ...files, 'a.docx': 'PK\x03\x04\0', scan: '%PDF-1.7\n' } });
  expect(await ok('read_file', { path: 'log', offset: -2 })).toMatch(/^line 199999 .*\nline 200000 .*\n\[2 lines from/);
  const middle = await ok('read_file', { path: 'log', offset: 150_000, limit: 1 });
  expect(middle).toMatch(/^line 150000 of the text\n\[Lines 150000-150000 of 4.7 MB\]/);
  expect(await ok('read_file', JSON.parse(/\{.*\}$/.exec(middle)[0]))).toMatch(/^line 150001 of the text\n\[/);
  expect(await fails('read_file', { path: 'bin' })).toMatch(/^WRONG_TYPE: bin is a binary file of 4 B/);
  expect(await fails('read_file', { path: 'd' })).toMatch(/^WRONG_TYPE/);
  expect(await fails('read_file', { path: 'none' })).toMatch(/^NOT_FOUND/);
  expect(await fails('read_file', { path: 'a.docx' })).toContain('read_document {"path":"a.docx"}');
  expect(await fails('read_file', { path: 'scan' })).toContain('read_document');
  if (!POSIX) return;
  truncateSync(path('sparse'), 5e9);
  expect(await ok('read_file', { path: 'sparse' })).toMatch(/\[Lines 1-\d+ of 5 GB\] Next: /);
  execFileSync('mkfifo', [path('pipe')]);
  expect(await fails('read_file', { path: 'pipe' })).toMatch(/^WRONG_TYPE/);
  expect(await fails('write_file', { path: 'pipe', content: 'x', mode: 'append' })).toMatch(/^WRONG_TYPE/);
});

test('images come back as images under 1 MB', async () => {
  const noise = (width, height) => sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } });
  const small = await noise(40, 20).png().toBuffer();
  const large = await noise(2560, 1440).png({ compressionLevel: 0 }).toBuffer();
  const { call, fails } = await startFiles({ files: { small, large, 'cut.png': small.subarray(0, 200) } });

  const image = async (path) => (await call('read_file', { path })).content.find(({ type }) => type === 'image');
  expect(await image('small')).toMatchObject({ data: small.toString('base64'), mimeType: 'image/png' });
  const { data } = await image('large');
  expect(data.length).toBeLessThan(1_000_000);
  const { width, height } = await sharp(Buffer.from(data, 'base64')).metadata();
  expect(width / height).toBeCloseTo(16 / 9, 1);
  expect(await fails('read_file', { path: 'cut.png' })).toMatch(/^INVALID_CONTENT/);
});

test('a second read can ask for only what changed', async () => {
  const { ok, path } = await startFiles({ files: { a: numberedLines(100) } });
  const changes = () => ok('read_file', { path: 'a', changes_only: true });
  expect(await changes()).toMatch(/^\[No earlier read.*\nline 1 of/);
  expect(await changes()).toBe('[Unchanged since you last read it]');
  appendFileSync(path('a'), 'more\n');
  expect(await changes()).toBe('[Changes since you last read it]\n@@ -100,1 +100,2 @@\n line 100 of the text\n+more');
  expect(await ok('write_file', { path: 'a', content: 'x', mode: 'overwrite' })).toContain('chg_');
  writeFileSync(path('a'), numberedLines(900));
  expect(await changes()).toMatch(/^\[Too much changed/);
});

test('read_files reports each failure in place, and pages', async () => {
  const big = numberedLines(400);
  const { ok, fails, approved } = await startFiles({ files: { a: 'A', b: big, c: big, d: big, '.env': 'K=1' } });
  expect(await ok('read_files', { paths: ['a', 'none'] })).toMatch(/^==> a <==\nA\n==> none <==\n\[Failed\] NOT_FOUND/);
  expect(await ok('read_files', { paths: ['b', 'c', 'd', 'a'] })).toMatch(/Next: read_files \{"paths":\["a"\]\}$/);
  expect(await fails('read_files', { paths: ['none'] })).toMatch(/^NOT_FOUND/);
  expect((await approved('read_files', { paths: ['a', '.env'] })).text).toContain('K=1');
});

test('list_directory shows a tree, pages, and passes over generated folders', async () => {
  const many = Object.fromEntries(Array.from({ length: 700 }, (_, index) => [`many/a-long-file-name-${index}`, '']));
  const files = { 'p/src/deep/x': '', 'p/src/a': '', 'p/node_modules/m/x': '', 'p/z': '', 'none/': '', ...many };
  const hatchway = await startFiles({ files });
  const { ok, fails, path } = hatchway;
  expect(await ok('list_directory', { path: 'p', depth: 2 })).toBe(
    'node_modules/ [not expanded]\nsrc/\n  a\n  deep/\nz',
  );
  expect(await ok('list_directory', { path: 'none' })).toBe('[Empty folder]');
  expect(await fails('list_directory', { path: 'p/z' })).toMatch(/^WRONG_TYPE/);
  const pages = await readPages(hatchway, 'list_directory', { path: 'many' });
  expect(pages).toHaveLength(2);
  expect(new Set(pages.join('').split('\n')).size).toBe(700);
  if (!POSIX) return;
  symlinkSync('..', path('none/loop'));
  expect(await ok('list_directory', { path: 'none', depth: 9 })).toBe('loop -> ..');
});

test('file_info gives the hash, encoding and lines', async () => {
  const { ok } = await startFiles({ files: { a: 'x\ny' }, flags: ['--catalog', 'full'] });
  const hash = createHash('sha256').update('x\ny').digest('hex');
  expect(await ok('file_info', { path: 'a' })).toContain(`size: 3 bytes\nsha256: ${hash}\nencoding: UTF-8\nlines: 2`);
});

test('text that starts like an image is text, and a cut-off image is not', async () => {
  const { ok, fails } = await startFiles({
    files: { note: 'GIF89a is a format\n', cut: Buffer.from('ffd8ffe00102', 'hex') },
  });
  expect(await ok('read_file', { path: 'note' })).toBe('GIF89a is a format\n');
  expect(await fails('read_file', { path: 'cut' })).toMatch(/^INVALID_CONTENT/);
});
