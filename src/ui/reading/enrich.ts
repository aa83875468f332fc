/** Draws the parts of a rendered page that need a library or another file. Each loads on first use. */
import DOMPurify from 'dompurify';
import { failureOf } from '../../engine/errors';
import { extensionOf, isMarkdown } from '../../engine/folder/paths';
import { decodePath } from '../../engine/markdown/citations';
import { call } from '../state/engine';
import { hrefOf } from '../state/routes';
import { isDark } from '../state/theme';
import { findHeading, sectionOf } from './headings';
import { renderPage } from './render-page';

const IMAGE = /^(png|jpe?g|gif|webp|avif|bmp|svg)$/;
const MAX_HIGHLIGHTED = 20_000;

/** As an image, an SVG runs no script and loads nothing. As a data URL, it has no origin if it is opened alone. */
const svgUrl = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

async function drawFormula(element: HTMLElement): Promise<void> {
  const [{ default: katex }] = await Promise.all([import('katex'), import('katex/dist/katex.min.css')]);
  katex.render(element.textContent, element, {
    displayMode: element.matches('.display'),
    throwOnError: false,
    errorColor: 'currentColor',
    trust: false,
    strict: false,
    maxSize: 20,
  });
}

async function drawDiagram(code: HTMLElement): Promise<void> {
  const { default: mermaid } = await import('mermaid');
  const { svg, width } = await mermaid.render('diagram', code.textContent, {
    config: { theme: isDark() ? 'dark' : 'neutral', securityLevel: 'strict' },
  });
  const image = Object.assign(new Image(width), {
    src: svgUrl(svg),
    alt: `Diagram: ${code.textContent}`,
    className: 'diagram',
  });
  code.parentElement!.replaceWith(image);
}

async function colourCode(code: HTMLElement): Promise<void> {
  const { default: highlighter } = await import('highlight.js/lib/common');
  const language = code.className.replace('language-', '');
  if (!highlighter.getLanguage(language) || code.textContent.length > MAX_HIGHLIGHTED) return;
  code.innerHTML = DOMPurify.sanitize(highlighter.highlight(code.textContent, { language }).value);
}

async function drawImage(element: HTMLElement, target: string, from: string): Promise<void> {
  const [alt = '', width] = element.textContent.split(/(?:^|\|)(\d+)(?:x\d+)?$/);
  const image = Object.assign(new Image(width ? Number(width) : undefined), { alt });
  if (target.startsWith('data:')) image.src = target;
  else {
    const { file } = await call('read_attachment', { target, from });
    image.src = extensionOf(target) === 'svg' ? svgUrl(await file.text()) : URL.createObjectURL(file);
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
  }
  element.replaceWith(image);
}

/** A page that is embedded in an embedded page is a link, so no cycle can form. */
async function drawEmbed(element: HTMLElement, from: string, isNested: boolean): Promise<void> {
  const target = decodePath(element.dataset.target!);
  const heading = decodePath(element.dataset.heading!);
  if (target.startsWith('data:') || IMAGE.test(extensionOf(target))) return drawImage(element, target, from);
  const { found } = await call('resolve_link', { target, from });
  const link = Object.assign(document.createElement('a'), {
    href: hrefOf(found ?? { path: target }, { heading }),
    textContent: found?.title ?? element.textContent,
    title: found ? '' : 'No such page',
  });
  if (!found || !isMarkdown(found.path) || found.kind === 'source' || isNested) return element.replaceWith(link);
  const page = renderPage(await call('read_page', { path: found.path, withBacklinks: false }));
  const start = heading ? findHeading(page, heading) : undefined;
  element.replaceChildren(link, ...(start ? sectionOf(start) : page.childNodes));
  element.className = 'embedded-page';
  await enrich(element, found.path, true);
}

/** A part that fails keeps its text, with the cause beside it. */
export async function enrich(root: HTMLElement, path: string, isNested: boolean = false): Promise<void> {
  const each = (selector: string, draw: (element: HTMLElement) => Promise<void>): Promise<void>[] =>
    Array.from(root.querySelectorAll<HTMLElement>(selector), (element) =>
      draw(element).catch((error: unknown) =>
        element.after(
          Object.assign(document.createElement('small'), {
            className: 'not-drawn',
            textContent: failureOf(error).message,
          }),
        ),
      ),
    );
  await Promise.all([
    ...each('.formula', drawFormula),
    ...each('code.language-mermaid', drawDiagram),
    ...each('code[class^="language-"]:not(.language-mermaid, .language-text)', colourCode),
    ...each('.embed', (element) => drawEmbed(element, path, isNested)),
  ]);
}
