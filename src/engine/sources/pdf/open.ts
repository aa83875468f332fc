import { getDocument, GlobalWorkerOptions, type PDFDocumentLoadingTask } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';

/** The build copies pdf.js's data files beside `assets/`. */
const dataUrl = (kind: string): string =>
  new URL(`../pdfjs/${kind}/`, new URL(workerUrl, location.href)).href.replace(/\/node_modules\/.*(?=\/pdfjs\/)/, '');

/** pdf.js makes its scratch canvases and colour filters in the DOM, which a worker lacks. */
class WorkerCanvases {
  create(width: number, height: number): { canvas: OffscreenCanvas; context: unknown } {
    const canvas = new OffscreenCanvas(width, height);
    return { canvas, context: canvas.getContext('2d', { willReadFrequently: true }) };
  }
  getNoAlphaContext(canvas: OffscreenCanvas): unknown {
    return canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  }
  reset({ canvas }: { canvas: OffscreenCanvas }, width: number, height: number): void {
    Object.assign(canvas, { width, height });
  }
  destroy(entry: { canvas: OffscreenCanvas }): void {
    this.reset(entry, 0, 0);
  }
}

function NoFilters(): object {
  return new Proxy({}, { get: () => () => 'none' });
}

const IN_WORKER = {
  CanvasFactory: WorkerCanvases,
  FilterFactory: NoFilters,
  disableFontFace: true,
  useSystemFonts: true,
};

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
    ...(!('document' in globalThis) && IN_WORKER),
  });
}
