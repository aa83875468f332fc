import { existsSync, truncateSync } from 'node:fs';
import { PDFDocument, PDFName } from 'pdf-lib';
import { drop } from '../support/browser';
import { makeRawPdf, pdfText } from '../support/make-files';
import { makePdf } from '../support/make-pdf';
import { type App, expect, test } from './fixtures';

async function read(app: App, name: string, data: Uint8Array) {
  app.disk.write(`in/${name}`, data);
  return app.call('read_source', { path: `in/${name}` });
}

/** A picture of a sentence, and a PDF whose only page is that picture. */
async function scanOf(app: App, sentence: string) {
  const page = await app.context.newPage();
  await page.setContent(`<p style="width: 900px; padding: 60px; font: 30px sans-serif">${sentence}</p>`);
  const png = await page.locator('p').screenshot();
  await page.close();
  const pdf = await PDFDocument.create();
  const image = await pdf.embedPng(png);
  pdf.addPage([image.width, image.height * 8]).drawImage(image, { y: image.height * 6 });
  return { png, pdf: Buffer.from(await pdf.save()) };
}

async function openClaim({ page }: App, title: string, words: string) {
  await page.getByRole('navigation').getByRole('link', { name: title }).first().click();
  await page.locator('.claim', { hasText: words }).click();
  return page.getByRole('complementary', { name: 'Evidence' });
}

test('a PDF gives its text in reading order, with its pages, tables and nothing that is hidden', async ({ app }) => {
  await app.openFolder();

  await test.step('columns, hyphens, running headers and page locators', async () => {
    const paragraphs = Array.from(
      { length: 22 },
      (_, at) =>
        `Gauge ${at + 1} stands beside the well-\u00adknown spillway of the reser\u00advoir. It records the level of the water every hour, and sends each reading to the station in the valley below.`,
    );
    const markdown = ['# Gauge Survey', '## Readings', ...paragraphs].join('\n\n');
    const pdf = await makePdf(markdown.replaceAll('-\u00ad', '\u00ad'), {
      columns: 2,
      interleave: true,
      header: 'Valley Water Board',
    });
    const { text, locators } = await read(app, 'columns.pdf', pdf);
    expect(text).toBe(`${markdown.replaceAll('\u00ad', '')}\n`);
    expect(locators.slice(0, 2)).toMatchObject([{ label: 'p. 1' }, { label: 'p. 2', fragment: 'page=2' }]);
  });

  await test.step('Japanese in a font that is not embedded', async () => {
    const pdf = makeRawPdf([
      pdfText('ダムの高さは七十四メートルで、完成', 60, 700) + pdfText('したのは一九八七年です。', 60, 686),
    ]);
    expect((await read(app, 'ja.pdf', pdf)).text).toBe('ダムの高さは七十四メートルで、完成したのは一九八七年です。\n');
  });

  await test.step('a table that is drawn column by column, and runs over a page', async () => {
    const page = (rows: string[][]) =>
      [0, 1, 2].flatMap((x) => rows.map((row, y) => pdfText(row[x], 60 + x * 150, 700 - y * 16))).join('');
    const rows = [
      ['Dam', 'River', 'Height'],
      ...['Kestrel', 'Tarn', 'Mere', 'Holt', 'Fell'].map((dam, at) => [dam, 'Orm', String(70 + at)]),
    ];
    const { text, locators } = await read(app, 'table.pdf', makeRawPdf([page(rows.slice(0, 3)), page(rows.slice(3))]));
    expect(text).toBe(
      `${rows
        .toSpliced(1, 0, ['---', '---', '---'])
        .map((row) => `| ${row.join(' | ')} |`)
        .join('\n')}\n`,
    );
    expect(text.slice(locators[1].offset)).toMatch(/^\| Mere/);
  });

  await test.step('white and invisible text', async () => {
    const commands = [
      pdfText('The dam is sound.', 60, 700),
      pdfText('White words are planted.', 60, 650, '1 g'),
      pdfText('Invisible words are planted.', 60, 600, '3 Tr'),
      `q 0 0 0.4 rg 50 540 300 30 re f Q ${pdfText('White on blue shows.', 60, 550, '1 1 1 rg')}`,
    ];
    expect((await read(app, 'hidden.pdf', makeRawPdf([commands.join('')]))).text).toBe(
      'The dam is sound.\n\nWhite on blue shows.\n',
    );
  });

  await test.step('a nested list', async () => {
    const items = [
      pdfText('- Kestrel Dam', 60, 700),
      pdfText('- It is high.', 80, 686),
      pdfText('- Orm Weir', 60, 672),
    ];
    expect((await read(app, 'list.pdf', makeRawPdf([items.join('')]))).text).toBe(
      '- Kestrel Dam\n  - It is high.\n- Orm Weir\n',
    );
  });

  await test.step('Arabic with the lam-alef ligature, and with an alef before a lam', async () => {
    const pdf = await PDFDocument.create();
    const letters = { a: '062e', b: '06440627', c: '0644', d: '0642', e: '0627' };
    const pairs = Object.entries(letters).map(([code, hex]) => `<${code.charCodeAt(0).toString(16)}> <${hex}>`);
    const ToUnicode = pdf.context.register(
      pdf.context.stream(`begincmap 5 beginbfchar ${pairs.join(' ')} endbfchar endcmap`),
    );
    const Arabic = { Type: 'Font', Subtype: 'Type1', BaseFont: 'Helvetica', ToUnicode };
    const { node } = pdf.addPage();
    node.set(PDFName.of('Resources'), pdf.context.obj({ Font: { Arabic } }));
    node.addContentStream(pdf.context.register(pdf.context.stream('BT /Arabic 11 Tf 60 700 Td (cba ced) Tj ET')));
    expect((await read(app, 'ar.pdf', await pdf.save())).text).toBe('قال خلال\n');
    expect((await app.call('keep_source', { path: 'in/ar.pdf' })).facts.date).toBeUndefined();
  });

  await test.step('the page limit', async () => {
    await expect(read(app, 'long.pdf', makeRawPdf(Array(5001).fill('')))).rejects.toThrow('over 5000 pages');
  });
});

test('a locked PDF asks for its password until it is right', async ({ app }) => {
  const { page } = app;
  await app.openFolder();
  await drop(page, [
    app.desktop.write('Tarn Mill.pdf', makeRawPdf([pdfText('Tarn Mill ground oats until 1952.', 60, 700)], 'sesame')),
  ]);
  for (const [message, password] of [
    ['is protected by a password', 'wrong'],
    ['That is not the password', 'sesame'],
  ]) {
    await expect(page.getByRole('dialog')).toContainText(message);
    await page.getByLabel('Password', { exact: true }).fill(password);
    await page.getByRole('button', { name: 'Unlock' }).click();
  }
  await expect
    .poll(async () => (await app.call('list_claims')).claims)
    .toMatchObject([{ text: 'Tarn Mill ground oats until 1952.' }]);
});

test('corrupt, empty, image-only and oversized files are refused, stop no other, and OCR is offered', async ({
  app,
}) => {
  const { page, desktop } = app;
  const scan = await scanOf(app, 'Tarn Mill ground oats until 1952.');
  const photo = await scanOf(app, 'Holt Bridge was opened in 1904.');
  desktop.write('batch/a corrupt.pdf', '%PDF-1.4 nothing more');
  desktop.write('batch/b empty.md', '');
  desktop.write('batch/Tarn Mill.pdf', scan.pdf);
  desktop.write('batch/Holt Bridge.png', photo.png);
  truncateSync(desktop.write('batch/c oversized.txt', 'x'), 201 * 2 ** 20);
  desktop.write('batch/.DS_Store', 'x');
  desktop.write('batch/z/dam.md', '# Kestrel Dam\n\nKestrel Dam stands 74 metres high.');
  await app.openFolder();
  await drop(page, [desktop.path('batch')]);

  const report = page.getByRole('region', { name: 'Report' });
  await expect(report).toContainText('1 source added, 5 not added');
  await expect(report.getByRole('alert')).toHaveText([
    /corrupt\.pdf is corrupt/,
    /empty\.md is empty/,
    /oversized\.txt is too large/,
    /Bridge\.png has no text/,
    /Mill\.pdf has no text/,
  ]);
  await expect
    .poll(async () => (await app.call('list_claims')).claims.map(({ page: path }) => path))
    .toEqual(['wiki/kestrel-dam.md']);
  expect(existsSync(app.disk.path('sources/Tarn Mill.pdf'))).toBe(false);

  await report.getByRole('button', { name: 'Read with OCR' }).click();
  const evidence = await openClaim(app, 'Tarn Mill', 'ground oats until 1952');
  await expect(evidence).toContainText('p. 1 (OCR)');
  await expect(evidence.getByRole('img', { name: 'Page 1' })).toBeVisible();
  await openClaim(app, 'Holt Bridge', 'opened in 1904');
  await expect(evidence).toContainText('read from an image');
  await expect(evidence.getByRole('img', { name: 'The original image' })).toBeVisible();
});

test('a vision model reads an image only when the user has chosen that', async ({ app, model }) => {
  app.disk.write('sources/sign.png', (await scanOf(app, 'A sign')).png);
  await app.openFolder();
  await expect(app.call('keep_source', { path: 'sources/sign.png' })).rejects.toMatchObject({ code: 'no_text' });
  expect(model.asked).toEqual([]);

  await app.call('set_intake_settings', { ocr: 'model' });
  model.behave = () => ({ status: 401, body: { error: { message: 'Bad key' } } });
  await expect(app.call('keep_source', { path: 'sources/sign.png' })).rejects.toThrow(/key/);
  model.behave = () => '# Holt Bridge\n\nIt was opened in 1904.';
  await app.call('keep_source', { path: 'sources/sign.png' });
  expect(JSON.stringify(model.asked.at(-1)!.body)).toContain('data:image/jpeg;base64,');
  expect(await app.call('read_source', { path: 'sources/sign.png' })).toMatchObject({
    text: '# Holt Bridge\n\nIt was opened in 1904.\n',
    locators: [{ label: 'OCR' }],
  });
});
