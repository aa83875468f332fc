/** Reads the text in a picture: on the device with Tesseract, or by the user's vision model. */
import type { Page, Worker } from 'tesseract.js';
import { IbidError } from '../../errors';
import type { ExtractOptions } from '../extracted';
import { type Line, tidied } from '../pdf/runs';

export interface Recogniser {
  read(picture: OffscreenCanvas, page: number): Promise<Line[]>;
  close(): Promise<unknown>;
}

/** In pixels: about 250 dots an inch on A4. */
export const LONGEST_SIDE = 2900;
/** Out of 100. Below it, a line is a guess at part of a photograph. */
const LEAST_CONFIDENCE = 55;
const SURE = 70;
const SIZE = 10;

/** The build copies Tesseract and its English data here. They are fetched on first use, and then cached. */
const FILES = new URL('assets/tesseract/', new URL(import.meta.env.DEV ? '/' : '..', location.href)).href;

async function startTesseract(language: string): Promise<Worker> {
  const { createWorker } = await import('tesseract.js');
  // Tesseract reports a failed download to its handler, and then never settles.
  const failed = Promise.withResolvers<never>();
  const started = createWorker(language, 1, {
    workerPath: `${FILES}worker.min.js`,
    corePath: `${FILES}tesseract-core-simd-lstm.js`,
    workerBlobURL: false,
    errorHandler: failed.reject,
    ...(language === 'eng' && { langPath: FILES }),
  });
  return Promise.race([started, failed.promise]).catch(() => {
    throw new IbidError(
      'ocr_unavailable',
      'OCR could not be loaded. It is downloaded on first use, so go online and try again.',
    );
  });
}

function turned(picture: OffscreenCanvas): OffscreenCanvas {
  const canvas = new OffscreenCanvas(picture.height, picture.width);
  const context = canvas.getContext('2d')!;
  context.setTransform(0, 1, -1, 0, picture.height, 0);
  context.drawImage(picture, 0, 0);
  return canvas;
}

/** A page that reads badly may have been scanned sideways or upside down, so the other ways up are tried. */
async function bestReading(worker: Worker, picture: OffscreenCanvas, turnsLeft: number = 3): Promise<Page> {
  const { data } = await worker.recognize(picture, { rotateAuto: true }, { blocks: true });
  if (data.confidence >= SURE || !data.text.trim() || turnsLeft === 0) return data;
  const other = await bestReading(worker, turned(picture), turnsLeft - 1);
  return other.text.trim() && other.confidence > data.confidence ? other : data;
}

async function readOnDevice(worker: Worker, picture: OffscreenCanvas, page: number): Promise<Line[]> {
  const data = await bestReading(worker, picture);
  const paragraphs = (data.blocks ?? []).flatMap((block) => block.paragraphs);
  return linesOfParagraphs(
    paragraphs.map(({ lines }) =>
      lines.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE).map(({ text }) => text),
    ),
    page,
  );
}

/** Sets recognised paragraphs as plain lines, so that they are joined and cleaned as a PDF's own are. */
function linesOfParagraphs(paragraphs: string[][], page: number): Line[] {
  let y = 0;
  return paragraphs.flatMap((lines) => {
    y += SIZE * 3;
    return lines
      .map((given): Line => {
        const isHeading = /^#+ /.test(given);
        const text = tidied(given.replace(/^#+ /, '').replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, ''));
        return {
          text,
          left: 0,
          right: 500,
          y: (y += SIZE * 1.2),
          size: isHeading ? SIZE * 1.5 : SIZE,
          font: '',
          page,
          isRecognised: true,
        };
      })
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  });
}

export async function startRecogniser({ ocr, transcribe }: ExtractOptions): Promise<Recogniser> {
  if (transcribe) {
    return {
      async read(picture, page) {
        const image = await picture.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
        const text = await transcribe(new Uint8Array(await image.arrayBuffer()));
        return linesOfParagraphs(
          text.split(/\n\s*\n/).map((paragraph) => paragraph.split('\n')),
          page,
        );
      },
      close: () => Promise.resolve(),
    };
  }
  const worker = await startTesseract(ocr!.language);
  return { read: (picture, page) => readOnDevice(worker, picture, page), close: () => worker.terminate() };
}
