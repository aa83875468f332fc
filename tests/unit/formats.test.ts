import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../src/engine/sources/extract';
import { arrivalsIn } from '../../src/engine/sources/inbox';
import { sentencesOfSource } from '../../src/engine/sources/sentences';
import { findQuote, locatorAt } from '../../src/engine/sources/source-reading';
import { makeDocx, makeEpub, makePptx, wordParagraph, wordRun, zip } from '../support/make-files';
import { openEngine } from '../support/node-engine';
import { article } from '../support/site';

const read = (name: string, data: string | Uint8Array) => extract(new Blob([data]), { name });
const textOf = async (name: string, data: string | Uint8Array) => (await read(name, data)).text;

/** Each sentence that a model could point at, after the place that would cite it. */
async function cited(name: string, data: string | Uint8Array) {
  const source = await read(name, data);
  return sentencesOfSource(source).map(({ start, text }) => `${locatorAt(source, start)?.label ?? ''} | ${text}`);
}

function workbook(rows: unknown[][], bookType: 'xlsx' | 'xls', change = (_sheet: any) => {}) {
  const sheet = utils.aoa_to_sheet(rows);
  change(sheet);
  return write(utils.book_new(sheet, 'Dams'), { type: 'buffer', bookType, cellStyles: true });
}

describe('structure and places', () => {
  test('a Word document keeps its headings, lists, tables and equations', async () => {
    const row = (...cells: string[]) =>
      `<w:tr>${cells.map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join('')}</w:tr>`;
    const part = (name: string, text: string) => `<m:${name}><m:r><m:t>${text}</m:t></m:r></m:${name}>`;
    const { text, facts, blocks, locators } = await read(
      'survey.docx',
      makeDocx(
        wordParagraph('Dam Survey', 'Title') +
          wordParagraph('Findings', 'Heading1') +
          wordParagraph('The wall is sound.', 'ListBullet') +
          `<w:tbl>${row('Dam', 'Height')}${row('Kestrel', '74')}</w:tbl>` +
          `<w:p><m:oMathPara><m:oMath><m:f>${part('num', 'V')}${part('den', 't')}</m:f></m:oMath></m:oMathPara></w:p>`,
      ),
    );
    expect(text).toBe(
      '# Dam Survey\n\n## Findings\n\n- The wall is sound.\n\n| Dam | Height |\n| --- | --- |\n| Kestrel | 74 |\n\n$$\\frac{V}{t}$$\n',
    );
    expect(blocks.map(({ kind }) => kind)).toEqual(['heading', 'heading', 'item', 'table', 'formula']);
    expect(facts).toMatchObject({ title: 'Dam Survey', authors: ['Ada Lund'], date: '2021-03-04' });
    expect(locators.map(({ label }) => label)).toEqual(['§ Findings']);
  });

  test('slides are read in the order shown, with their notes', async () => {
    const deck = makePptx([
      { title: 'Kestrel Dam', points: ['It is 74 metres high'], notes: 'It was raised in 1989.' },
      { title: 'Draft', points: ['It leaks'], hidden: true },
      { title: 'Output', points: ['It yields 40 MW'] },
    ]);
    expect(await cited('talk.pptx', deck)).toEqual([
      'slide 1 | It is 74 metres high',
      'slide 1, notes | It was raised in 1989.',
      'slide 3 | It yields 40 MW',
    ]);
    expect((await read('talk.pptx', deck)).facts.omissions).toEqual(['Slide 2 is hidden, and was left out.']);
  });

  test.each(['xlsx', 'xls'] as const)(
    'each row of an %s sheet keeps its column names, and dates are ISO',
    async (type) => {
      const file = workbook(
        [['Dams of the valley'], [], ['Dam', 'Opened', 'Full'], ['St. Anne', 45323, 0.5], [], ['Orm', 32000, 1]],
        type,
        (sheet) => {
          [sheet.B4.z, sheet.B6.z, sheet.C4.z, sheet.C6.z] = ['dd/mm/yyyy', 'm/d/yy', '0%', '0%'];
        },
      );
      expect(await cited(`dams.${type}`, file)).toEqual([
        'row 4 | Dam: St. Anne; Opened: 2024-02-01; Full: 50%',
        'row 6 | Dam: Orm; Opened: 1987-08-11; Full: 100%',
      ]);
    },
  );

  test('a second table on a sheet gets its own column names', async () => {
    expect(await textOf('two.csv', 'Dam,Height\nKestrel,74\n\nRiver,Length\nOrm,120\n')).toBe(
      '- Dam: Kestrel; Height: 74\n- River: Orm; Length: 120\n',
    );
  });

  test('units under the header, and groups above it, join the column names', async () => {
    expect(await textOf('a.csv', 'Dam,Height\n,m\nKestrel,74\n')).toBe('- Dam: Kestrel; Height (m): 74\n');
    expect(await textOf('a.csv', ',Spring,,Autumn,\nDam,In,Out,In,Out\nOrm,1,2,3,4\n')).toContain(
      'Dam: Orm; Spring In: 1; Spring Out: 2; Autumn In: 3; Autumn Out: 4',
    );
  });

  test('a book is read in the order of its spine', async () => {
    const book = makeEpub('The Valley', [
      '<h2>Source</h2><p>The Orm rises here.</p>',
      '<h2>Mouth</h2><p>It ends at sea.</p><p class="unseen">It is dry.</p>',
    ]);
    expect(await cited('valley.epub', book)).toEqual([' | The Orm rises here.', '§ Mouth | It ends at sea.']);
    expect((await read('valley.epub', book)).facts).toMatchObject({
      title: 'The Valley',
      authors: ['Ada Lund'],
      doi: '10.1234/dam.7',
    });
  });

  test('a saved page keeps its article, and loses its navigation', async () => {
    const body = `<p>The dam holds 10<sup>6</sup> tonnes of water behind a wall of concrete.</p><h2>Steps</h2>
      <ol><li>Open the gate<ul><li>Slowly</li></ul></li><li>Wait</li></ol><pre><code class="language-python">if full:\n    spill()</code></pre>
      <math display="block" alttext="E=mgh"><mi>E</mi></math>`;
    expect(await textOf('dam.html', article('Kestrel Dam', body))).toBe(
      '# Kestrel Dam\n\nThe dam holds 10^6 tonnes of water behind a wall of concrete.\n\n## Steps\n\n1. Open the gate\n  - Slowly\n2. Wait\n\n```python\nif full:\n    spill()\n```\n\n$$E=mgh$$\n',
    );
  });

  test('subtitles are joined into sentences, each cited by the time at which it starts', async () => {
    const srt =
      '1\n00:00:05,000 --> 00:00:07,000\n[music]\n\n2\n00:01:05,000 --> 00:01:07,000\nThe dam stands\n\n3\n00:01:07,000 --> 00:01:09,000\n<i>74 metres</i> high.\n\n4\n01:01:09,000 --> 01:01:12,000\nIt opened in 1987.\n';
    expect(await cited('talk.srt', srt)).toEqual([
      '1:05 | The dam stands 74 metres high.',
      '1:01:09 | It opened in 1987.',
    ]);
    const vtt =
      'WEBVTT\n\nNOTE unseen\n\n00:01.000 --> 00:02.000 align:start\n<v Ada>It is full &amp;\n\n00:02.000 --> 00:03.000\n<v Ada>It is full &amp;\nrising.\n';
    expect(await cited('talk.vtt', vtt)).toEqual(['0:01 | Ada: It is full & rising.']);
  });

  test('JSON and YAML give the same records, cited by their path', async () => {
    const records = ['top level | country: NO', 'dams[0] | dams — name: Kestrel; height: 74; uses: power, water'];
    expect(
      await cited('a.json', '{"country":"NO","dams":[{"name":"Kestrel","height":74,"uses":["power","water"]}]}'),
    ).toEqual(records);
    expect(
      await cited('a.yaml', 'country: NO\ndams:\n  - name: Kestrel\n    height: 74\n    uses: [power, water]\n'),
    ).toEqual(records);
  });

  test('source code is cited by line, with its comments as prose', async () => {
    expect(
      await cited('gate.py', '# Opens the gate\n# when full.\ndef spill():\n    a = 1\n\n    return a\n\nspill()\n'),
    ).toEqual([
      'line 1 | Opens the gate when full.',
      'line 3 | ```python\ndef spill():\n    a = 1\n\n    return a\n```',
      'line 8 | ```python\nspill()\n```',
    ]);
  });

  test("an agent's session keeps what was said, and drops tool output", async () => {
    const events = [
      {
        type: 'user',
        message: { role: 'user', content: 'Why is it slow?<system-reminder>Be brief.</system-reminder>' },
      },
      { type: 'user', message: { role: 'user', content: [{ type: 'tool_result', content: 'secret output' }] } },
      {
        type: 'response_item',
        payload: { role: 'assistant', content: [{ type: 'output_text', text: 'The **index** is missing.' }] },
      },
    ];
    expect(
      await cited('session.jsonl', `${events.map((event) => JSON.stringify(event)).join('\n')}\n{"type":"us`),
    ).toEqual(['turn 1, user | Why is it slow?', 'turn 2, assistant | The index is missing.']);
  });

  test('an archive cites the file inside it, and names the files that it could not read', async () => {
    const file = zip({
      'a/notes.md': 'The *dam* is old.',
      'b.zip': zip({ 'c.csv': 'Dam,Height\nOrm,12' }),
      'bad.docx': 'no',
      '__MACOSX/._a': 'x',
    });
    expect(await cited('all.zip', file)).toEqual([
      'a/notes.md | The dam is old.',
      'b.zip, c.csv, row 2 | Dam: Orm; Height: 12',
    ]);
    expect((await read('all.zip', file)).facts.omissions).toEqual([expect.stringContaining('bad.docx is corrupt')]);
  });

  test('a nested list stays nested, in a Word document and in an archive', async () => {
    const docx = makeDocx(wordParagraph('Kestrel', 'ListBullet') + wordParagraph('74 m', 'ListBullet2'));
    expect(await textOf('a.docx', docx)).toBe('- Kestrel\n  - 74 m\n');
    const list = '1. Open the gate\n   - Slowly\n2. Wait\n';
    expect(await textOf('a.zip', zip({ 'a.md': list }))).toBe(`## a\n\n${list}`);
  });

  test('a Word list counts on past other text, and restarts where Word does', async () => {
    const level = (at: number, start: number) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="${start}"/><w:numFmt w:val="decimal"/></w:lvl>`;
    const list = (id: number, more = '') => `<w:num w:numId="${id}"><w:abstractNumId w:val="0"/>${more}</w:num>`;
    const restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>';
    const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 7)}${level(1, 1)}</w:abstractNum>${list(1)}${list(2, restart)}`;
    const item = (text: string, id: number, at = 0) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${id}"/></w:numPr></w:pPr>${wordRun(text)}</w:p>`;
    const body = [item('Rent', 1), item('Sum', 1, 1), wordParagraph('Note.'), item('Term', 1), item('End', 1, 1)];
    const docx = makeDocx([...body, item('Keys', 2), item('Pets', 2)].join(''), undefined, numbering);
    expect(await textOf('lease.docx', docx)).toBe(
      '7. Rent\n  1. Sum\n\nNote.\n\n8. Term\n  1. End\n1. Keys\n2. Pets\n',
    );
  });

  test('column names in two rows are joined, so that each column says its group', async () => {
    const groups = '<tr><th rowspan=2>Dam<th colspan=2>2023<th colspan=" 2">2024<tr><th>In<th>Out<th>In<th>Out';
    const table = `<table>${groups}<tr><th>Kestrel<td>1<td>2<td colspan=2>closed</table>`;
    const text = await textOf('flows.epub', makeEpub('Flows', [table]));
    expect(text).toContain('| Dam | 2023 In | 2023 Out | 2024 In | 2024 Out |');
    expect(text).toMatch(/\| Kestrel \| 1 \| 2 \| closed \| +\|/);
  });

  test.each([
    ['4 March 2019', '2019-03-04'],
    ['Bern, 4. März 2019', '2019-03-04'],
    ['2019年3月4日', '2019-03-04'],
    ['Marketing 2019', undefined],
    ['Valid until 4 March 2030', undefined],
    ['It opened on 4 March 1987.', undefined],
  ])('a document that opens with “%s” is dated by that alone, and not by when it was saved', async (line, date) => {
    const saved = '<core><created>2026-01-01</created><modified>2026-01-02</modified></core>';
    expect((await read('a.docx', makeDocx(wordParagraph(line), saved))).facts.date).toBe(date);
  });

  test('a nested item is compiled under its own item', async () => {
    const { add, disk, claims } = await openEngine();
    await add(
      'Orm Dams',
      '# Orm Dams\n\nThe Orm has two dams.\n\n- Kestrel\n  - The wall is 74 metres high.\n- Tarn\n  - The gate is made of oak.\n',
    );
    expect(disk.read((await claims())[0].page).replace(/\[\^\w+\]/g, '')).toContain(
      '- Kestrel\n  - The wall is 74 metres high.\n- Tarn\n  - The gate is made of oak.\n',
    );
  });

  test('a quote is found across the lines of a block quote', () => {
    expect(findQuote('> It is\n> full.', 'It is full.')).toEqual({ start: 2, end: 15 });
  });

  test('words between two sounds in a subtitle are kept', async () => {
    expect(await textOf('a.vtt', '00:01.000 --> 00:02.000\n[Ada] It is full. [laughs]\n')).toContain('It is full.');
  });

  test('a row becomes a claim whose citation names the row', async () => {
    const engine = await openEngine({ 'sources/dams.csv': 'Dam,Height\nKestrel,74 m\nOrm,12 m\n' });
    await engine.call('add_source', { path: 'sources/dams.csv' });
    const [claim] = await engine.claims();
    expect(claim.evidence[0].quote).toBe('Dam: Kestrel; Height: 74 m');
    expect(engine.disk.read(claim.page)).toContain('[dams, row 2](../sources/dams.csv#row=2 ');
  });
});

describe('files as people save them', () => {
  const CLEAN = 'Name,Größe\nJosé,1.5\nZürich,1234.25\n';
  const utf16 = Buffer.from(`\ufeff${CLEAN}`, 'utf16le');
  test.each<[string, string, string | Uint8Array]>([
    ['CRLF', 'a.csv', CLEAN.replaceAll('\n', '\r\n')],
    ['a BOM', 'a.csv', `\ufeff${CLEAN}`],
    ['UTF-16LE', 'a.csv', utf16],
    ['UTF-16BE', 'a.csv', Buffer.from(utf16).swap16()],
    ['Windows-1252', 'a.csv', Buffer.from(CLEAN, 'latin1')],
    ['semicolons and decimal commas', 'a.csv', 'Name;Größe\nJosé;1,5\nZürich;1.234,25\n'],
    ["Excel's sep= line", 'a.csv', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
    ['empty rows', 'a.csv', `\n${CLEAN.replaceAll('\n', '\n,\n\n')}`],
    ['tabs', 'a.tsv', CLEAN.replaceAll(',', '\t')],
    ['an upper-case extension', 'A.CSV', CLEAN],
    ['no extension', 'export', CLEAN],
    ['the extension .xls', 'export.xls', CLEAN],
  ])('a table with %s reads as the clean one does', async (_, name, data) => {
    expect(await textOf(name, data)).toBe('- Name: José; Größe: 1.5\n- Name: Zürich; Größe: 1234.25\n');
  });

  test('short texts in UTF-8 and Shift-JIS are told apart', async () => {
    for (const text of ['naïve', 'It is 20 °C here.', '東京']) expect(await textOf('a.txt', text)).toBe(text);
    expect(await textOf('a.txt', Buffer.from('82b182f182c982bf82cd90a28a45', 'hex'))).toBe('こんにちは世界');
  });

  test.each([
    ['UTF-16 with no BOM', 'a.txt', Buffer.from('The café is open.', 'utf16le'), 'The café is open.'],
    ['Windows-1252', 'a.txt', Buffer.from('It\x92s a caf\xe9: \xa35.', 'latin1'), 'It’s a café: £5.'],
    ['Windows-1251', 'a.txt', Buffer.from('cfebeef2e8ede020efeef1f2f0eee5ede0', 'hex'), 'Плотина построена'],
    ['GB18030', 'a.txt', Buffer.from('b4f3b0d3bda8d3dad2bbbec5b0cbc6dfc4ea', 'hex'), '大坝建于一九八七年'],
    ['Big5', 'a.txt', Buffer.from('a46ac5f2abd8a9f3a440a445a44ba443a67e', 'hex'), '大壩建於一九八七年'],
    ['EUC-KR', 'a.txt', Buffer.from('b4efc0ba20bfcfb0f8b5c7befab4d9', 'hex'), '댐은 완공되었다'],
    ['colour codes', 'a.log', '\x1b[31mThe gate failed.\x1b[0m', 'The gate failed.'],
    [
      'a declared charset',
      'a.html',
      Buffer.from('<meta charset="iso-8859-2"><p>Wysoko\xb6\xe6: 74 m.</p>', 'latin1'),
      'Wysokość: 74 m.',
    ],
    ['a declared charset that is wrong', 'a.html', '<meta charset="iso-8859-1"><p>Größe: 74 m.</p>', 'Größe: 74 m.'],
    ['a joiner that is part of a word', 'a.html', '<p>آب می\u200cرود.</p>', 'آب می\u200cرود.'],
  ])('text with %s is read', async (_, name, data, text) => {
    expect((await textOf(name, data)).trim()).toBe(text);
  });

  test('a figure that may be thousands or decimals stays as it was written', async () => {
    expect(await textOf('a.csv', 'Dam;Cost\nOrm;1,234\n')).toBe('- Dam: Orm; Cost: 1,234\n');
  });

  test('a Word document is known by its bytes, whatever its name', async () => {
    expect((await read('report', makeDocx(wordParagraph('It is sound.')))).facts.format).toBe('docx');
  });

  test('every cell of a table comes out under its column name, whatever the delimiter', async () => {
    const cell = fc.stringMatching(/^[a-z][a-z,;" ]{0,6}[a-z]$/).map((text) => text.replace(/ +/g, ' '));
    const table = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 6 });
    const law = fc.asyncProperty(table, fc.constantFrom(',', ';', '\t'), async (rows, delimiter) => {
      const csv = [['A', 'B', 'C'], ...rows].map((row) =>
        row.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter),
      );
      expect(await textOf('a.csv', csv.join('\n'))).toBe(
        rows.map(([a, b, c]) => `- A: ${a}; B: ${b}; C: ${c}\n`).join(''),
      );
    });
    await fc.assert(law, { seed: 6, numRuns: 60 });
  });
});

describe('hidden text', () => {
  const SHOWN = 'The dam is sound, and was last inspected in the spring.';
  test.each([
    '<script>document.write("planted")</script>',
    '<!-- planted -->',
    '<p hidden>planted</p>',
    '<div style="display: none"><p>planted</p></div>',
    '<p style="font-size:0">planted</p>',
    '<p style="color:#FFF">planted</p>',
    '<p style="position:absolute; left:-9999px">planted</p>',
    '<style>.x { visibility: hidden }</style><p class="x">planted</p>',
    '<style>.x { display: none } /* never closed</style><p class="x">planted</p>',
    '<img src="https://example.com/a.png" alt="planted">',
  ])('%s in a page is not read', async (hidden) => {
    expect(await textOf('a.html', article('Dam', `<p>${SHOWN}</p>${hidden}`))).toBe(`# Dam\n\n${SHOWN}\n`);
  });

  test('text that only looks hidden stays', async () => {
    const body =
      '<style>@media print { .y { display: none } }</style><p class="y" style="opacity:0.9; font-size:0.9em">One is here.</p><div style="background:navy"><p style="color:white">Two is here.</p></div>';
    expect(await textOf('a.html', article('Dam', body))).toBe('# Dam\n\nOne is here.\n\nTwo is here.\n');
  });

  test('Markdown loses comments and hidden elements, except in code', async () => {
    const markdown =
      'It is <span style="display:none">not </span>sound.\u{e0041} %%planted%%\n\n<div hidden>\n\nIt leaks.\n\n</div>\n\nUse `<!-- x -->` here.\n';
    expect(await cited('a.md', markdown)).toEqual([' | It is sound.', ' | Use <!-- x --> here.']);
  });

  test('hidden and white runs of a Word document are not read', async () => {
    const runs =
      wordRun('It is ') +
      wordRun('not ', '<w:vanish/>') +
      wordRun('never ', '<w:color w:val="FFFFFF"/>') +
      wordRun('sound.', '<w:vanish w:val="0"/>');
    expect(await textOf('a.docx', makeDocx(`<w:p>${runs}</w:p>`))).toBe('It is sound.\n');
  });

  test('hidden rows and columns are left out, and the source says so', async () => {
    const file = workbook(
      [
        ['Dam', 'Note', 'Height'],
        ['Orm', 'planted', 12],
        ['planted', '', 1],
      ],
      'xlsx',
      (sheet) => {
        sheet['!cols'] = [{}, { hidden: true }];
        sheet['!rows'] = [{}, {}, { hidden: true }];
      },
    );
    expect(await read('a.xlsx', file)).toMatchObject({
      text: '- Dam: Orm; Height: 12\n',
      facts: { omissions: [expect.stringContaining('Hidden')] },
    });
  });
});

describe('refusals', () => {
  /** An archive whose directory declares a gigabyte. */
  function huge() {
    const file = zip({ 'a.txt': 'a' });
    const entry = file.indexOf('PK\x01\x02');
    file.writeUInt16LE(0, entry + 10);
    file.writeUInt32LE(2 ** 30, entry + 24);
    return file;
  }
  /** An archive whose directory has `change`d its second file. */
  function altered(change: (file: Buffer, entry: number) => void) {
    const file = zip({ 'a/': '', 'a/b.txt': 'The dam is sound.' });
    change(file, file.lastIndexOf('PK\x01\x02'));
    return file;
  }
  test.each<[string, string | Uint8Array, string, string]>([
    ['locked.zip', altered((file, entry) => (file[entry + 8] |= 1)), 'encrypted', 'password'],
    ['rotten.zip', altered((file, entry) => (file[entry + 16] ^= 1)), 'empty_source', 'damaged'],
    ['ended.jsonl', '{}\n{"a":1,}\n', 'corrupt', 'line 2'],
    ['cut.docx', makeDocx(wordParagraph('Text')).subarray(0, 300), 'corrupt', 'cut short'],
    ['fake.xlsx', 'not a sheet', 'corrupt', 'not a spreadsheet'],
    ['bad.json', '{"a":', 'corrupt', 'not valid JSON'],
    ['twice.yaml', 'a: 1\na: 2\n', 'corrupt', '“a” stands twice'],
    ['bad.jsonl', '{}\nnope\n{}', 'corrupt', 'line 2'],
    ['open.csv', 'a,b\n1,"2\n3,4', 'corrupt', 'row 2'],
    ['bad.srt', 'no times', 'corrupt', 'no subtitles'],
    ['binary.txt', Uint8Array.from([1, 0, 0, 0, 2, 0, 255, 0, 0, 3]), 'corrupt', 'not text'],
    [
      'notes.odt',
      zip({ 'content.xml': '<a/>', 'META-INF/manifest.xml': '<a/>' }),
      'unsupported_format',
      'OpenDocument',
    ],
    ['film.mp4', 'x', 'unsupported_format', '.mp4'],
    [
      'long.xlsx',
      zip({ 'xl/workbook.xml': '', 'xl/worksheets/a.xml': '<row><c/></row>'.repeat(1_000_001) }),
      'too_large',
      '1,000,000 rows',
    ],
    ['huge.zip', huge(), 'too_large', 'unpacks to over 500 MB'],
    [
      'deep.zip',
      [1, 2, 3].reduce((inner) => zip({ 'in.zip': inner }), zip({ 'a.txt': 'a' })),
      'empty_source',
      'inside 3 other archives',
    ],
    ['deep.json', `${'['.repeat(300)}1${']'.repeat(300)}`, 'too_large', 'nested over 200'],
    ['deep.html', `${'<div>'.repeat(5000)}a`, 'too_large', 'nested over 200'],
  ])('%s is refused with its cause', async (name, data, code, cause) => {
    await expect(read(name, data)).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  });
});

describe('files that appear in sources/', () => {
  test('a source that changes on disk is searched in its new words, and in the old ones if it changes back', async () => {
    const { call, disk } = await openEngine({ 'sources/mill.txt': 'Tarn Mill grinds oats.' });
    await call('add_source', { path: 'sources/mill.txt' });
    const isFound = async (query: string) => {
      await call('settle');
      return (await call('search', { query })).hits.some(({ path }) => path === 'sources/mill.txt');
    };
    disk.write('sources/mill.txt', 'Tarn Mill grinds barley now.');
    expect([await isFound('barley'), await isFound('oats')]).toEqual([true, false]);
    expect((await call('show_evidence', { source: 'sources/mill.txt', quote: 'grinds barley' })).found).toBe(true);
    disk.write('sources/mill.txt', 'Tarn Mill grinds oats.');
    expect([await isFound('barley'), await isFound('oats')]).toEqual([false, true]);
  });

  test('they become searchable, with nothing written and no model called', async () => {
    const engine = await openEngine();
    const model = await engine.useModel();
    engine.disk.write('sources/mill.docx', makeDocx(wordParagraph('Tarn Mill ground oats.')));
    engine.disk.write('sources/bad.docx', 'no');
    await engine.call('settle');
    await expect.poll(async () => (await engine.call('list_sources')).refused).toHaveLength(1);
    const hits = async (query: string) =>
      (await engine.call('search', { query, mode: 'keyword' })).hits.map(({ path }) => path);
    await expect.poll(() => hits('oats')).toEqual(['sources/mill.docx']);
    expect((await engine.call('ask', { question: 'What did Tarn Mill grind?' })).citations).toEqual([
      expect.objectContaining({ source: 'sources/mill.docx' }),
    ]);

    engine.disk.write('sources/mill.docx', makeDocx(wordParagraph('Tarn Mill ground barley and rye.')));
    await engine.call('settle');
    await expect.poll(() => hits('barley')).toEqual(['sources/mill.docx']);
    expect(await hits('oats')).toEqual([]);
    expect(await engine.folder.list('.ibid/changes')).toEqual([]);
    expect(model.asked.filter(({ stage }) => stage === 'select')).toEqual([]);
  });
});

test('the list of sources is filtered and cut, and still names all that wait', async () => {
  const { call, add } = await openEngine({ 'sources/mill race.txt': 'It is dry.', 'sources/weir.txt': 'It is old.' });
  await add('Tarn Mill', 'Tarn Mill ground oats until 1952.');
  expect(await call('list_sources', { containing: 'MILL', limit: 0 })).toMatchObject({
    sources: [],
    total: 2,
    waiting: ['sources/mill race.txt', 'sources/weir.txt'],
    quoted: ['sources/Tarn Mill.md'],
  });
});

describe('shares', () => {
  const arrivals = (fields: Record<string, string>) => {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    return arrivalsIn(form);
  };
  test('a link is found in the text, and a quotation beside it is kept too', () => {
    expect(arrivals({ text: 'Kestrel Dam https://a.example/d' })).toEqual([
      { url: 'https://a.example/d', title: 'Kestrel Dam' },
    ]);
    expect(arrivals({ text: 'It is high. https://a.example/d' })).toEqual([
      { url: 'https://a.example/d' },
      { text: 'It is high. https://a.example/d' },
    ]);
    expect(arrivals({ title: 'Only a title' })).toEqual([{ title: 'Only a title', text: 'Only a title' }]);
  });
});
