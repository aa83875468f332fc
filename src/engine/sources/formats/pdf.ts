import { type PDFDocumentProxy, type PDFPageProxy, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { IbidError } from '../../errors';
import { type Extracted, type ExtractOptions, TextBuilder } from '../extracted';
import { withoutFurniture } from '../pdf/furniture';
import { type Line, linesOf } from '../pdf/lines';
import { openPdf } from '../pdf/open';
import { type Paragraph, paragraphsOf } from '../pdf/paragraphs';

const MAX_PAGES = 5000;

async function piecesOf(page: PDFPageProxy): Promise<Line[]> {
  const { transform } = page.getViewport({ scale: 1 });
  const pieces = (await page.getTextContent()).items.flatMap((item) => {
    if (!('str' in item) || !item.str.trim()) return [];
    const [a, b, c, d, left, y] = Util.transform(transform, item.transform) as [
      number,
      number,
      number,
      number,
      number,
      number,
    ];
    const line = {
      text: item.str,
      left,
      right: left + item.width,
      y,
      size: Math.hypot(c, d),
      font: item.fontName,
      page: page.pageNumber,
    };
    return [{ line, isUpright: Math.abs(b) < Math.abs(a) / 4 }];
  });
  page.cleanup();
  // Sideways text on an upright page is a stamp, a watermark or the label of an axis.
  const upright = pieces.filter(({ isUpright }) => isUpright);
  return (upright.length > pieces.length / 2 ? upright : pieces).map(({ line }) => line);
}

async function factsOf(document: PDFDocumentProxy, paragraphs: Paragraph[]): Promise<Extracted['facts']> {
  const {
    Title = '',
    Author = '',
    CreationDate = '',
  } = (await document.getMetadata()).info as Record<string, string | undefined>;
  const firstPage = paragraphs.filter(({ places }) => places[0]?.fragment === 'page=1');
  const isFileName = /^untitled|^microsoft |\.\w{3,4}$|^\S*$/i.test(Title.trim());
  return {
    title: isFileName ? firstPage.slice(0, 4).find(({ level }) => level === 1)?.text : Title.trim(),
    authors: Author.split(/;| and |, (?=\S+ \S)/)
      .map((author) => author.trim())
      .filter((author) => author.includes(' ')),
    date: /^D:(\d{4})(\d\d)(\d\d)/.exec(CreationDate)?.slice(1).join('-'),
    doi: firstPage.map(({ text }) => /\b10\.\d{4,9}\/\S*\w/.exec(text)?.[0]).find(Boolean),
  };
}

function explain(error: unknown, { name, password }: ExtractOptions): IbidError {
  if (error instanceof IbidError) return error;
  if ((error as Error).name !== 'PasswordException') {
    return new IbidError('corrupt', `${name} is corrupt, or not a PDF: ${(error as Error).message}`);
  }
  return new IbidError(
    'password_required',
    password ? `That is not the password of ${name}.` : `${name} is protected by a password.`,
  );
}

export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const task = openPdf(bytes, options.password);
  try {
    const document = await task.promise;
    if (document.numPages > MAX_PAGES)
      throw new IbidError('too_large', `${options.name} is too large: it has over ${MAX_PAGES} pages. Split it.`);
    const pages: Line[][] = [];
    for (let number = 1; number <= document.numPages; number++)
      pages.push(linesOf(await piecesOf(await document.getPage(number))));
    const lines = withoutFurniture(pages).flat();
    if (lines.length === 0) {
      throw new IbidError(
        'no_text',
        `${options.name} has no text: its pages are images, as in a scan. Run it through OCR first.`,
      );
    }
    const paragraphs = paragraphsOf(lines);
    const builder = new TextBuilder();
    for (const paragraph of paragraphs) builder.add(paragraph.kind, paragraph.text, paragraph);
    return builder.build(await factsOf(document, paragraphs));
  } catch (error) {
    throw explain(error, options);
  } finally {
    await task.destroy();
  }
}
