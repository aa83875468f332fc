import type { PageViewport, PDFDocumentLoadingTask, PDFDocumentProxy } from 'pdfjs-dist';
import type { TextContent } from 'pdfjs-dist/types/src/display/api';
import { createEffect, createSignal, For, type JSX, onCleanup, Show } from 'solid-js';
import { failureOf } from '../../engine/errors';
import { baseName } from '../../engine/folder/paths';
import { openPdf } from '../../engine/sources/pdf/open';
import { askPassword } from '../components/question-dialog';
import { call } from '../state/engine';
import { findOnPage, findRow, lettersOf, type Stretch } from './pdf-highlight';

interface RenderedPage {
  canvas: HTMLCanvasElement;
  marks: JSX.CSSProperties[];
}

const CANVAS_WIDTH = 1600;
const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;
let current: { key: string; task: Promise<PDFDocumentLoadingTask> } | undefined;

/** The last document stays open, since a reader goes from one of its citations to the next. */
async function documentAt(path: string): Promise<PDFDocumentProxy> {
  const { file } = await call('read_file', { path });
  const key = `${path} ${file.size} ${file.lastModified}`;
  const open = async (previous: typeof current): Promise<PDFDocumentLoadingTask> => {
    await (await previous?.task)?.destroy();
    const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
    const task = openPdf(new Uint8Array(bytes));
    task.onPassword = async (supply: (password: string | Error) => void): Promise<void> => {
      const password = await askPassword(`Enter the password of ${baseName(path)} to see its pages.`);
      if (!password && current) current.key = '';
      supply(password ?? new Error('No password was given.'));
    };
    return task;
  };
  if (current?.key !== key) current = { key, task: open(current) };
  return (await current.task).promise;
}

function markOf({ item, start, end }: Stretch, content: TextContent, viewport: PageViewport): JSX.CSSProperties {
  ruler.font = `20px ${content.styles[item.fontName]?.fontFamily ?? 'serif'}`;
  const share = (offset: number): number =>
    ruler.measureText(item.str.slice(0, offset)).width / ruler.measureText(item.str).width;
  const [a, b, c, d, x, y] = item.transform as [number, number, number, number, number, number];
  const corner = (along: number, up: number): number[] => {
    const length = ((item.dir === 'rtl' ? 1 - along : along) * item.width) / Math.hypot(a, b);
    return viewport.convertToViewportPoint(x + a * length + c * up, y + b * length + d * up) as number[];
  };
  const [[x1 = 0, y1 = 0], [x2 = 0, y2 = 0]] = [
    corner(share(start), -0.25),
    corner(/[\p{L}\p{N}]/u.test(item.str.slice(end)) ? share(end) : 1, 0.9),
  ];
  const percent = (value: number, whole: number): string => `${(value / whole) * 100}%`;
  return {
    left: percent(Math.min(x1, x2), viewport.width),
    top: percent(Math.min(y1, y2), viewport.height),
    width: percent(Math.abs(x2 - x1), viewport.width),
    height: percent(Math.abs(y2 - y1), viewport.height),
  };
}

/** The cited page, and the next if the quote runs on. */
async function renderPages(path: string, first: number, quote: string): Promise<RenderedPage[]> {
  const pdf = await documentAt(path);
  const pages: RenderedPage[] = [];
  let letters = lettersOf(quote);
  for (let number = first; number <= Math.min(first + 1, pdf.numPages) && (letters || number === first); number++) {
    const page = await pdf.getPage(number);
    const content = await page.getTextContent();
    const items = content.items.filter((item) => 'str' in item);
    const { stretches, rest } = /^\|.*\|$/.test(quote)
      ? { stretches: findRow(items, quote), rest: '' }
      : findOnPage(items, letters);
    if (number > first && stretches.length === 0) break;
    const viewport = page.getViewport({ scale: CANVAS_WIDTH / page.getViewport({ scale: 1 }).width });
    const canvas = Object.assign(document.createElement('canvas'), {
      width: viewport.width,
      height: viewport.height,
      role: 'img',
      ariaLabel: `Page ${number}`,
    });
    await page.render({ canvas, viewport }).promise;
    pages.push({ canvas, marks: stretches.map((stretch) => markOf(stretch, content, viewport)) });
    letters = rest;
  }
  return pages;
}

export default function PdfView(props: {
  path: string;
  page: number;
  quote: string;
  fallback: JSX.Element;
}): JSX.Element {
  const [pages, setPages] = createSignal<RenderedPage[]>();
  const [problem, setProblem] = createSignal<string>();
  const [isZoomed, setZoomed] = createSignal(false);
  let view: HTMLDivElement | undefined;
  createEffect(() => {
    let isCurrent = true;
    onCleanup(() => (isCurrent = false));
    setProblem(undefined);
    renderPages(props.path, props.page, props.quote).then(
      (rendered) => isCurrent && setPages(rendered),
      (error: unknown) => isCurrent && setProblem(failureOf(error).message),
    );
  });
  createEffect(() => {
    if (pages() || isZoomed())
      view?.querySelector('mark')?.scrollIntoView({ block: 'center', inline: isZoomed() ? 'center' : 'nearest' });
  });
  return (
    <Show
      when={!problem()}
      fallback={
        <>
          <p class="note">The page cannot be shown, so this is its text. {problem()}</p>
          {props.fallback}
        </>
      }
    >
      <div
        ref={(element) => (view = element)}
        class="pdf"
        classList={{ zoomed: isZoomed() }}
        onClick={() => setZoomed(!isZoomed())}
      >
        <For each={pages()} fallback={<progress aria-label="Opening the PDF" />}>
          {({ canvas, marks }) => (
            <div class="pdf-page">
              {canvas}
              <For each={marks}>{(style) => <mark style={style} />}</For>
            </div>
          )}
        </For>
      </div>
    </Show>
  );
}
