import { PDFDocument, StandardFonts } from 'pdf-lib';

const [WIDTH, HEIGHT, MARGIN, GUTTER] = [480, 680, 54, 22];

/** Sets Markdown headings and paragraphs as a PDF. With `interleave`, columns are drawn row by row, as some programs do. */
export async function makePdf(markdown: string, { columns = 1, header = '', interleave = false } = {}) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const [regular, bold] = await Promise.all([
    pdf.embedFont(StandardFonts.TimesRoman),
    pdf.embedFont(StandardFonts.TimesRomanBold),
  ]);
  const measure = (WIDTH - 2 * MARGIN - (columns - 1) * GUTTER) / columns;
  const lines = [];
  let [column, y] = [0, HEIGHT - MARGIN - 20];

  for (const block of markdown.trim().split(/\n{2,}/)) {
    const level = /^#*/.exec(block)![0].length;
    const [font, size] = level ? [bold, level === 1 ? 22 : 14] : [regular, 11];
    const wrapped = [''];
    // A soft hyphen marks where a word is broken across lines.
    for (const word of block.replace(/^#+ /, '').split(/ |(?<=\u00ad)/)) {
      const last = wrapped.at(-1)!;
      if (last.endsWith('\u00ad') || font.widthOfTextAtSize(`${last} ${word}`, size) > measure) wrapped.push(word);
      else wrapped[wrapped.length - 1] = `${last} ${word}`.trim();
    }
    y -= level ? 10 : 0;
    for (const text of wrapped) {
      if (y < MARGIN + (level ? 50 : 10)) [column, y] = [column + 1, HEIGHT - MARGIN - 20];
      const x = MARGIN + (column % columns) * (measure + GUTTER);
      lines.push({ page: Math.floor(column / columns), text: text.replace('\u00ad', '-'), x, y, size, font });
      y -= size * 1.35;
    }
    y -= 8;
  }

  for (let number = 0; number <= lines.at(-1)!.page; number++) {
    const page = pdf.addPage([WIDTH, HEIGHT]);
    if (header) page.drawText(header, { x: MARGIN, y: HEIGHT - 36, size: 8, font: regular });
    page.drawText(String(number + 1), { x: WIDTH / 2, y: 28, size: 9, font: regular });
    const own = lines.filter((line) => line.page === number);
    for (const { text, x, y: top, size, font } of interleave ? own.sort((a, b) => b.y - a.y) : own)
      page.drawText(text, { x, y: top, size, font });
  }
  return Buffer.from(await pdf.save());
}
