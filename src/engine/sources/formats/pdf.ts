import pLimit from 'p-limit';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { IbidError } from '../../errors';
import type { Extracted, ExtractOptions } from '../extracted';
import { documentOf, type PageText, pageTextOf } from '../pdf/layout';
import { openPdf } from '../pdf/open';

const MAX_PAGES = 5000;
/** pdf.js parses in a worker of its own, which is kept busy while this one lays pages out. */
const PAGES_AT_ONCE = 8;

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<PageText> {
  const page = await pdf.getPage(number);
  const text = pageTextOf(await page.getTextContent(), page.getViewport({ scale: 1 }).transform, number);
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
  const task = openPdf(bytes, options.password);
  try {
    const pdf = await task.promise;
    if (pdf.numPages > MAX_PAGES)
      throw new IbidError('too_large', `${options.name} is too large: it has over ${MAX_PAGES} pages. Split it.`);
    const numbers = Array.from({ length: pdf.numPages }, (_, index) => index + 1);
    const pages = await pLimit(PAGES_AT_ONCE).map(numbers, (number) => readPage(pdf, number));
    const extracted = documentOf(pages, (await pdf.getMetadata()).info);
    if (extracted.blocks.length === 0)
      throw new IbidError('no_text', `${options.name} has no text: its pages are images, as in a scan. It needs OCR.`);
    return extracted;
  } catch (error) {
    throw explain(error, options);
  } finally {
    await task.destroy();
  }
}
