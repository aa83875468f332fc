import pLimit from 'p-limit';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { sum } from '../../collections';
import { IbidError } from '../../errors';
import { plural } from '../../text/words';
import type { Extracted, ExtractOptions } from '../extracted';
import { LIMITS, tooLarge } from '../limits';
import { mayHideText, visibleItems } from '../pdf/hidden-text';
import { documentOf, type PageText, pageTextOf } from '../pdf/layout';
import { withLigaturesInOrder } from '../pdf/ligatures';
import { openPdf } from '../pdf/open';

/** In characters. A scanned page may still carry a stamp or a page number as text. */
const SCANT_TEXT = 25;
/** pdf.js parses in a worker of its own, which is kept busy while this one lays pages out. */
const PAGES_AT_ONCE = 32;

async function readPage(pdf: PDFDocumentProxy, number: number, mayHide: () => boolean): Promise<PageText> {
  const page = await pdf.getPage(number);
  const { items, styles } = await page.getTextContent();
  const shown = await withLigaturesInOrder(page, mayHide() ? await visibleItems(page, items) : items);
  const text = pageTextOf({ items: shown, styles }, page.getViewport({ scale: 1 }).transform, number);
  page.cleanup();
  return text;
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
  // pdf.js takes the bytes that it is given away to its worker.
  const task = openPdf(bytes.slice(), options.password);
  try {
    const pdf = await task.promise;
    if (pdf.numPages > LIMITS.pages) throw tooLarge(options.name, `it has over ${LIMITS.pages} pages`);
    const numbers = Array.from({ length: pdf.numPages }, (_, index) => index + 1);
    // Asked once the first pages are under way, so that pdf.js works meanwhile.
    let isSuspect: boolean | undefined;
    const mayHide = (): boolean => (isSuspect ??= mayHideText(bytes));
    const reading = pLimit(PAGES_AT_ONCE).map(numbers, (number) => {
      if (number % 50 === 0) options.onProgress?.();
      return readPage(pdf, number, mayHide);
    });
    const [pages, { info }] = await Promise.all([reading, pdf.getMetadata()]);
    const bare = numbers.filter((number) => sum(pages[number - 1]!.lines, ({ text }) => text.length) < SCANT_TEXT);
    if (options.ocr && bare.length > 0) {
      const { recognisePages } = await import('../pdf/scans');
      for (const [number, lines] of await recognisePages(pdf, bare, options))
        if (lines.length > 0) pages[number - 1]!.lines = lines;
    }
    const extracted = documentOf(pages, info);
    if (extracted.blocks.length === 0 && options.ocr)
      throw new IbidError('empty_source', `OCR found no text in ${options.name}.`);
    if (extracted.blocks.length === 0)
      throw new IbidError('no_text', `${options.name} has no text: its pages are images, as in a scan. It needs OCR.`);
    if (options.ocr || bare.length === 0) return extracted;
    const omission = `${plural(bare.length, 'page')} of ${pdf.numPages}, from p. ${bare[0]}, may be scanned: there is next to no text to read without OCR.`;
    return { ...extracted, facts: { ...extracted.facts, hasScans: true, omissions: [omission] } };
  } catch (error) {
    throw explain(error, options);
  } finally {
    await task.destroy();
  }
}
