import { getDocument, GlobalWorkerOptions, type PDFDocumentLoadingTask } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';

/** The build copies pdf.js's data files beside `assets/`. */
const dataUrl = (kind: string): string =>
  new URL(`../pdfjs/${kind}/`, new URL(workerUrl, location.href)).href.replace(/\/node_modules\/.*(?=\/pdfjs\/)/, '');

/** Opens a PDF, in a worker or on the page. Without the character maps, CJK text comes back empty with no error. */
export function openPdf(data: Uint8Array, password?: string): PDFDocumentLoadingTask {
  GlobalWorkerOptions.workerPort ??= new Worker(workerUrl, { type: 'module' });
  return getDocument({
    data,
    password,
    cMapUrl: dataUrl('cmaps'),
    standardFontDataUrl: dataUrl('standard_fonts'),
    wasmUrl: dataUrl('wasm'),
    useWorkerFetch: true,
    verbosity: 0,
  });
}
