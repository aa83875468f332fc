/** Reads the pages of a PDF that are pictures. */
import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { ExtractOptions } from '../extracted';
import { LIMITS, tooLarge } from '../limits';
import { LONGEST_SIDE, startRecogniser } from '../ocr/recogniser';
import type { Line } from './runs';

export async function recognisePages(
  pdf: PDFDocumentProxy,
  numbers: number[],
  options: ExtractOptions,
): Promise<Map<number, Line[]>> {
  if (numbers.length > LIMITS.ocrPages) throw tooLarge(options.name, `it has over ${LIMITS.ocrPages} scanned pages`);
  const recogniser = await startRecogniser(options);
  const pages = new Map<number, Line[]>();
  try {
    for (const number of numbers) {
      options.onProgress?.();
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: LONGEST_SIDE / Math.max(width, height) });
      const picture = new OffscreenCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
      // Drawing for print waits for no animation frame, which a worker may never get.
      await page.render({ canvas: picture as unknown as HTMLCanvasElement, viewport, intent: 'print' }).promise;
      page.cleanup();
      pages.set(number, await recogniser.read(picture, number));
    }
  } finally {
    await recogniser.close();
  }
  return pages;
}
