/** HTML as a tree that holds only what a reader would see. Nothing in it runs or loads. */
import { parseHTML } from 'linkedom';
import { checkNesting, checkSize, LIMITS } from '../limits';

const NEVER_SHOWN =
  'script:not([type="application/ld+json"]), style, template, noscript, iframe, object, embed, svg, canvas, audio, video, select, dialog:not([open]), rp, rt, [hidden]:not([hidden="until-found"]), [aria-hidden="true"]';
const HIDING = new RegExp(
  String.raw`(?:^|[;\s])(?:${[
    String.raw`display\s*:\s*none`,
    String.raw`visibility\s*:\s*(?:hidden|collapse)`,
    String.raw`opacity\s*:\s*0(?![.\d]*[1-9])`,
    String.raw`font-size\s*:\s*(?:0(?![.\d]*[1-9])|[01](?:\.\d+)?p[xt])`,
    String.raw`color\s*:\s*transparent`,
    String.raw`(?:left|top|text-indent)\s*:\s*-\d{4,}`,
    String.raw`clip\s*:\s*rect\(\s*[01]\D`,
    String.raw`(?:max-)?(?:height|width)\s*:\s*0(?![.\d]*[1-9]).*overflow\s*:\s*hidden`,
  ].join('|')})`,
  'is',
);
const SIMPLE_SELECTOR = /^[\w\s.#>-]+$/;
/** Pages hide these until their scripts have run. */
const WHOLE_PAGE = 'html, body, main, article';

function checkDepth(root: Element, name: string): void {
  for (let [level, depth] = [[root], 0]; level.length > 0; level = level.flatMap((element) => [...element.children]))
    checkNesting(name, ++depth);
}

/** Formulas become TeX first, since pages hide the markup that holds it behind a picture. */
function writeFormulas(page: Document): void {
  for (const math of page.querySelectorAll('math, script[type^="math/tex"]')) {
    const annotation = math.querySelector('annotation[encoding*="tex"]')?.textContent;
    const tex = (annotation ?? math.getAttribute('alttext') ?? math.textContent).trim();
    const isDisplayed = /block|display/.test(`${math.getAttribute('display')} ${math.getAttribute('type')}`);
    const written = page.createElement(isDisplayed ? 'p' : 'span');
    written.textContent = isDisplayed ? `$$${tex}$$` : `$${tex}$`;
    (math.closest('.katex, .mwe-math-element, mjx-container') ?? math).replaceWith(written);
  }
}

/** Its classes and ids, as selectors. Most rules name others, and are passed over without a search of the page. */
function namesIn(page: Document): Set<string> {
  const namesOf = ({ id, classList }: Element): string[] => [`#${id}`, ...Array.from(classList, (name) => `.${name}`)];
  return new Set([...page.querySelectorAll('[class], [id]')].flatMap(namesOf));
}

/** What the style sheets hide on every screen. A later rule that shows it again, on any screen, wins. */
function hiddenByRules(page: Document, css: string, names: Set<string>): Set<Element> {
  const sheet = Object.assign(page.createElement('style'), { textContent: css });
  const hidden = new Set<Element>();
  const apply = (rules: Iterable<CSSRule>, isConditional: boolean): void => {
    for (const rule of rules as Iterable<Partial<CSSStyleRule & CSSMediaRule>>) {
      if (rule.media && !/print/.test(rule.media.mediaText)) apply(rule.cssRules ?? [], true);
      const declarations = rule.style?.cssText ?? '';
      const hides = HIDING.test(declarations);
      if (hides ? isConditional : hidden.size === 0 || !/display|visibility|opacity/.test(declarations)) continue;
      for (const selector of rule.selectorText?.split(',') ?? []) {
        if (!SIMPLE_SELECTOR.test(selector) || /[.#>]\s*([.#>]|$)/.test(selector)) continue;
        if (selector.match(/[.#][\w-]+/g)?.some((name) => !names.has(name))) continue;
        for (const element of page.querySelectorAll(selector)) hidden[hides ? 'add' : 'delete'](element);
      }
    }
  };
  try {
    apply(sheet.sheet?.cssRules ?? [], false);
  } catch {
    // The parser gives up on a sheet with a syntax error, where a browser would skip one rule.
    for (const rule of css.match(/[^{}]+\{[^{}]*\}/g) ?? [])
      if (rule !== css && HIDING.test(rule.replace('{', ';')))
        for (const element of hiddenByRules(page, rule, names)) hidden.add(element);
  }
  return hidden;
}

function colourIn(style: string | null, property: string): string | undefined {
  const value = new RegExp(`(?:^|[;\\s])${property}\\s*:\\s*([^;!]+)`, 'i').exec(style ?? '')?.[1];
  return value
    ?.toLowerCase()
    .replace(/\s/g, '')
    .replace(/^(#fff(fff)?|rgb\(255,255,255\))$/, 'white');
}

function matchesItsGround(element: Element): boolean {
  const colour = colourIn(element.getAttribute('style'), 'color');
  if (!colour) return false;
  const ground = element.closest('[style*="background"], [bgcolor]');
  return colour === (ground ? colourIn(ground.getAttribute('style'), 'background(?:-color)?') : 'white');
}

/** `sheetAt` gives a linked style sheet, where the file itself holds it. */
export function parseHtml(html: string, name: string, sheetAt?: (link: string) => string | undefined): Document {
  checkSize(name, html.length, LIMITS.markupBytes);
  const isWhole = /<html[\s>]/i.test(html) && /<body[\s>]/i.test(html);
  const page = parseHTML(
    isWhole
      ? html
      : `<html><head></head><body>${html.replace(/<\/?(!doctype|html|head|body)\b[^>]*>/gi, '')}</body></html>`,
  ).document;
  checkDepth(page.documentElement, name);
  writeFormulas(page);
  const sheets = [...page.querySelectorAll('style:not([media="print"]), link[rel="stylesheet"]')]
    .filter((sheet) => !sheet.closest('noscript'))
    .map((sheet) => sheet.textContent || (sheetAt?.(sheet.getAttribute('href') ?? '') ?? ''));
  const inline = [...page.querySelectorAll('[style]')].filter(
    (element) => HIDING.test(element.getAttribute('style')!) || matchesItsGround(element),
  );
  for (const element of [
    ...hiddenByRules(page, sheets.join('\n'), namesIn(page)),
    ...inline,
    ...page.querySelectorAll(NEVER_SHOWN),
  ]) {
    if (!element.matches(WHOLE_PAGE) && !element.querySelector('main')) element.remove();
  }
  return page;
}
