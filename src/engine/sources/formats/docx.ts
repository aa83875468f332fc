import { type Element, XMLSerializer } from '@xmldom/xmldom';
import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import { groupBy } from '../../collections';
import { memoised } from '../../store/revisions';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { datelineIn } from '../facts';
import { addHtml } from '../html/blocks';
import { parseHtml } from '../html/parse';
import { texOf } from '../office/equations';
import { listNumbers } from '../office/list-numbers';
import { attribute, child, descendants, XmlPackage } from '../office/xml-package';

const TEXT_PARTS = ['word/document.xml', 'word/footnotes.xml', 'word/endnotes.xml'];
/** Starts the name of a bookmark that carries an item's number through mammoth. */
const NUMBER_MARK = 'item-number:';
const STYLES = [
  "p[style-name='Title'] => h1.title:fresh",
  ...['Source Code', 'Code', 'HTML Preformatted'].map((name) => `p[style-name='${name}'] => pre:separator('\\n')`),
  ...[1, 2, 3].map((level) => `p[style-name='toc ${level}'] => !`),
  ...['', ' 2', ' 3', ' 4', ' 5'].flatMap((level, depth) => [
    `p[style-name='List Bullet${level}'] => ${'ul|ol > li > '.repeat(depth)}ul > li:fresh`,
    `p[style-name='List Number${level}'] => ${'ul|ol > li > '.repeat(depth)}ol > li:fresh`,
  ]),
];

const isOn = (toggle: Element | undefined): boolean =>
  !!toggle && !/^(0|false|off)$/.test(attribute(toggle, 'val') ?? '');

/** Those that are marked as hidden, too small to read, or white on the bare page. */
function hiddenRuns(paragraph: Element, runs: Element[], hiddenStyles: Set<string | undefined>): Element[] {
  const hides = (style: Element | undefined): boolean => !!style && hiddenStyles.has(attribute(style, 'val'));
  const style = child(paragraph, 'pPr', 'pStyle');
  if (hides(style)) return runs;
  const isOnBarePage =
    paragraph.parentNode!.localName === 'body' && !style && descendants(paragraph, 'shd').length === 0;
  return runs.filter((run) => {
    const property = (name: string): Element | undefined => child(run, 'rPr', name);
    const isWhite = attribute(property('color'), 'val')?.toUpperCase() === 'FFFFFF';
    const isTiny = Number(attribute(property('sz'), 'val')) < 4;
    return (
      isOn(property('vanish')) ||
      hides(property('rStyle')) ||
      isTiny ||
      (isWhite && isOnBarePage && !property('highlight'))
    );
  });
}

/** mammoth keeps hidden text, and drops equations and the numbers of list items, so these are dealt with first. */
function prepared(root: Element, hiddenStyles: Set<string | undefined>, numbers: Map<Element, number>): Uint8Array {
  // A run is emptied, since removing it would have its siblings counted again.
  for (const [paragraph, runs] of groupBy(descendants(root, 'r'), (run) => run.parentNode as Element))
    for (const run of hiddenRuns(paragraph, runs, hiddenStyles)) run.textContent = '';
  const create = (name: string): Element =>
    root.ownerDocument!.createElementNS(root.namespaceURI, `${root.prefix}:${name}`);
  for (const [paragraph, number] of numbers) {
    const bookmark = create('bookmarkStart');
    bookmark.setAttributeNS(root.namespaceURI, `${root.prefix}:name`, `${NUMBER_MARK}${number}`);
    paragraph.appendChild(bookmark);
  }
  const textsIn = memoised((element: Element) => descendants(element, 't').length);
  for (const name of ['oMathPara', 'oMath']) {
    for (const equation of descendants(root, name)) {
      const [run, text] = [create('r'), create('t')];
      const standsAlone = textsIn(equation.parentNode as Element) === textsIn(equation);
      text.textContent = standsAlone ? `$$${texOf(equation)}$$` : `$${texOf(equation)}$`;
      run.appendChild(text);
      equation.parentNode!.replaceChild(run, equation);
    }
  }
  return new TextEncoder().encode(new XMLSerializer().serializeToString(root));
}

export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const file = await XmlPackage.open(bytes, options);
  const [styles, numbering] = [file.xml('word/styles.xml'), file.xml('word/numbering.xml')];
  const hiding = descendants(styles, 'style').filter((style) => isOn(child(style, 'rPr', 'vanish')));
  const hiddenStyles = new Set(hiding.map((style) => attribute(style, 'styleId')));
  for (const path of TEXT_PARTS) {
    const root = file.xml(path);
    if (root) file.parts.set(path, prepared(root, hiddenStyles, listNumbers(root, numbering, styles)));
  }
  const { buffer } = zipSync(Object.fromEntries(file.parts), { level: 0 });
  // mammoth's builds for the browser and for Node each read one of these names.
  const input = { arrayBuffer: buffer, buffer };
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  const { value } = await mammoth.convertToHtml(input, { styleMap: STYLES, convertImage });

  const { body } = parseHtml(value, options.name);
  for (const mark of body.querySelectorAll('a[href*="note-"][href^="#"]')) mark.remove();
  for (const mark of body.querySelectorAll(`li > a[id^="${NUMBER_MARK}"]`))
    mark.parentElement!.setAttribute('value', mark.id.slice(NUMBER_MARK.length));
  const title = body.querySelector('h1.title');
  const builder = new TextBuilder(true);
  addHtml(builder, body, (heading, level) => (title && heading !== title ? level + 1 : level));
  const facts = file.factsIn('docProps/core.xml');
  const isOnlyTitle = body.querySelectorAll('h1').length === 1;
  return builder.build({
    ...facts,
    date: facts.date ?? datelineIn(builder.opening),
    title: title?.textContent ?? facts.title ?? (isOnlyTitle ? builder.title : undefined),
  });
}
