/** Small documents of each format, written from their parts. */
import { createHash } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';

export function zip(files: Record<string, string | Uint8Array>) {
  const entries = Object.entries(files).map(([path, data]) => [path, typeof data === 'string' ? strToU8(data) : data]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

const OFFICE = 'http://schemas.openxmlformats.org';
const NAMESPACES = Object.entries({
  w: 'wordprocessingml/2006/main',
  m: 'officeDocument/2006/math',
  p: 'presentationml/2006/main',
  a: 'drawingml/2006/main',
  r: 'officeDocument/2006/relationships',
})
  .map(([prefix, path]) => `xmlns:${prefix}="${OFFICE}/${path}"`)
  .join(' ');
const DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"';
const CORE = `<core ${DUBLIN_CORE}><dc:creator>Ada Lund</dc:creator><dc:date>2021-03-04</dc:date></core>`;

const links = (targets: string[]) =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships">${targets.map((target, at) => `<Relationship Id="r${at}" Type="part" Target="${target}"/>`).join('')}</Relationships>`;

export const wordRun = (text: string, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const wordParagraph = (text: string, style = '') =>
  `<w:p>${style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}${wordRun(text)}</w:p>`;

export function makeDocx(body: string, core = CORE, numbering = '') {
  const styles = ['Title', 'Heading 1', 'List Bullet', 'List Bullet 2'].map(
    (name) => `<w:style w:type="paragraph" w:styleId="${name.replaceAll(' ', '')}"><w:name w:val="${name}"/></w:style>`,
  );
  return zip({
    'word/document.xml': `<w:document ${NAMESPACES}><w:body>${body}</w:body></w:document>`,
    'word/styles.xml': `<w:styles ${NAMESPACES}>${styles.join('')}</w:styles>`,
    'word/numbering.xml': `<w:numbering ${NAMESPACES}>${numbering}</w:numbering>`,
    'docProps/core.xml': core,
  });
}

export function makePptx(slides: { title: string; points: string[]; notes?: string; hidden?: boolean }[]) {
  const shape = (type: string, lines: string[]) =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody>${lines.map((line) => `<a:p><a:r><a:t>${line}</a:t></a:r></a:p>`).join('')}</p:txBody></p:sp>`;
  const slide = (shapes: string, hidden = false) =>
    `<p:sld ${NAMESPACES} show="${hidden ? 0 : 1}"><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
  // The files are numbered backwards, since their names say nothing of the slides' order.
  const nameOf = (at: number) => `slide${slides.length - at}.xml`;
  const parts = slides.flatMap(({ title, points, notes = '', hidden }, at) => [
    [
      `ppt/slides/${nameOf(at)}`,
      slide(shape('body', points) + shape('title', [title]) + shape('sldNum', ['99']), hidden),
    ],
    [`ppt/slides/_rels/${nameOf(at)}.rels`, links([`../notesSlides/${nameOf(at)}`])],
    [`ppt/notesSlides/${nameOf(at)}`, slide(shape('body', [notes]))],
  ]);
  return zip({
    'ppt/presentation.xml': `<p:presentation ${NAMESPACES}><p:sldIdLst>${slides.map((_, at) => `<p:sldId id="${at}" r:id="r${at}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': links(slides.map((_, at) => `slides/${nameOf(at)}`)),
    ...Object.fromEntries(parts),
  });
}

export function makeEpub(title: string, chapters: string[]) {
  const items = chapters.map((_, at) => `<item id="c${at}" href="text/part%20${at}.xhtml"/>`).toReversed();
  const head = '<head><title/><link rel="stylesheet" href="../book.css"/></head>';
  return zip({
    'META-INF/container.xml': '<container><rootfile full-path="book/index.opf"/></container>',
    'book/index.opf': `<package ${DUBLIN_CORE}><dc:title>${title}</dc:title><dc:creator>Ada Lund</dc:creator><dc:identifier>doi:10.1234/dam.7</dc:identifier>${items.join('')}${chapters.map((_, at) => `<itemref idref="c${at}"/>`).join('')}</package>`,
    'book/book.css': '.unseen { display: none }',
    ...Object.fromEntries(
      chapters.map((body, at) => [`book/text/part ${at}.xhtml`, `<html>${head}<body>${body}</body></html>`]),
    ),
  });
}

const md5 = (...parts: Uint8Array[]) => createHash('md5').update(Buffer.concat(parts)).digest();

function rc4(key: Uint8Array, data: Uint8Array) {
  const state = Array.from({ length: 256 }, (_, at) => at);
  const swap = (i: number, j: number) => ([state[i], state[j]] = [state[j], state[i]]);
  for (let i = 0, j = 0; i < 256; i++) swap(i, (j = (j + state[i] + key[i % key.length]) & 255));
  let [i, j] = [0, 0];
  return Buffer.from(data).map((byte) => {
    i = (i + 1) & 255;
    swap(i, (j = (j + state[i]) & 255));
    return byte ^ state[(state[i] + state[j]) & 255];
  });
}

/** The PDF standard's first security handler. */
function lockWith(password: string) {
  const padding = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
  const padded = Buffer.concat([Buffer.from(password), padding]).subarray(0, 32);
  const [owner, id] = [Buffer.alloc(32, 1), Buffer.alloc(16, 2)];
  const key = md5(padded, owner, Buffer.from([0xfc, 0xff, 0xff, 0xff]), id).subarray(0, 5);
  const hex = (bytes: Uint8Array) => `<${Buffer.from(bytes).toString('hex')}>`;
  return {
    trailer: `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${hex(owner)} /U ${hex(rc4(key, padding))} >> /ID [${hex(id)} ${hex(id)}]`,
    encrypt: (data: Uint8Array, object: number) =>
      rc4(md5(key, Buffer.from([object, 0, 0, 0, 0])).subarray(0, 10), data),
  };
}

/** Draws a line of text. Japanese is set in a font that is not embedded, so reading it takes pdf.js's character maps. */
export function pdfText(text: string, x: number, y: number, state = '') {
  const shown = /^[ -~]*$/.test(text)
    ? `/Latin 11 Tf (${text})`
    : `/Japanese 11 Tf <${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
  return `q BT ${state} ${x} ${y} Td ${shown} Tj ET Q\n`;
}

/** A PDF from each page's drawing commands. */
export function makeRawPdf(pages: string[], password?: string) {
  const lock = password ? lockWith(password) : undefined;
  const name = '/BaseFont /HeiseiMin-W3';
  const descriptor =
    '<< /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 /FontBBox [0 -200 1000 900] /Ascent 800 /Descent -200 >>';
  const system = lock ? '' : '/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>';
  const fonts = `/Latin << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> /Japanese << /Type /Font /Subtype /Type0 ${name} /Encoding /UniJIS-UCS2-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 ${name} ${system} /FontDescriptor ${descriptor} >>] >>`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /MediaBox [0 0 600 800] /Resources << /Font << ${fonts} >> >> /Kids [${pages.map((_, at) => `${3 + at * 2} 0 R`).join(' ')}] >>`,
    ...pages.flatMap((commands, at) => {
      const data = lock ? Buffer.from(lock.encrypt(Buffer.from(commands), 4 + at * 2)).toString('latin1') : commands;
      return [
        `<< /Type /Page /Parent 2 0 R /Contents ${4 + at * 2} 0 R >>`,
        `<< /Length ${data.length} >>\nstream\n${data}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock?.trailer ?? ''} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}
