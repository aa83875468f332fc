import { type Element, XMLSerializer } from '@xmldom/xmldom';
import { strToU8, zipSync } from 'fflate';
import mammoth from 'mammoth';
import { type Extracted, type ExtractOptions, TextBuilder } from '../extracted';
import { addHtml } from '../html/blocks';
import { parseHtml } from '../html/parse';
import { texOf } from '../office/equations';
import { attribute, child, descendants, XmlPackage } from '../office/xml-package';

const TEXT_PARTS = ['word/document.xml', 'word/footnotes.xml', 'word/endnotes.xml'];
const STYLES = [
  "p[style-name='Title'] => h1.title:fresh",
  ...['Source Code', 'Code', 'HTML Preformatted'].map((name) => `p[style-name='${name}'] => pre:separator('\\n')`),
  ...[1, 2, 3].map((level) => `p[style-name='toc ${level}'] => !`),
  ...['', ' 2', ' 3'].map((depth) => `p[style-name='List Bullet${depth}'] => ul > li:fresh`),
  "p[style-name='List Number'] => ol > li:fresh",
];

const isOn = (toggle: Element | undefined): boolean =>
  !!toggle && !/^(0|false|off)$/.test(attribute(toggle, 'val') ?? '');

/** Marked as hidden, too small to read, or white on the bare page. */
function isHidden(run: Element, hiddenStyles: Set<string | undefined>): boolean {
  const [properties, paragraph] = [child(run, 'rPr'), run.parentNode as Element];
  const styles = [child(properties, 'rStyle'), child(paragraph, 'pPr', 'pStyle')];
  if (isOn(child(properties, 'vanish')) || styles.some((style) => style && hiddenStyles.has(attribute(style, 'val'))))
    return true;
  if (Number(attribute(child(properties, 'sz'), 'val')) < 4) return true;
  const isWhite = attribute(child(properties, 'color'), 'val')?.toUpperCase() === 'FFFFFF';
  const hasGround = styles[1] ?? child(properties, 'highlight') ?? descendants(paragraph, 'shd')[0];
  return isWhite && !hasGround && (paragraph.parentNode as Element).localName === 'body';
}

/** mammoth keeps hidden text and drops equations, so both are dealt with first. */
function prepared(root: Element, hiddenStyles: Set<string | undefined>): Uint8Array {
  for (const run of descendants(root, 'r')) if (isHidden(run, hiddenStyles)) run.parentNode!.removeChild(run);
  const create = (name: string): Element =>
    root.ownerDocument!.createElementNS(root.namespaceURI, `${root.prefix}:${name}`);
  for (const name of ['oMathPara', 'oMath']) {
    for (const equation of descendants(root, name)) {
      const [run, text] = [create('r'), create('t')];
      const standsAlone = descendants(equation.parentNode as Element, 't').length === descendants(equation, 't').length;
      text.textContent = standsAlone ? `$$${texOf(equation)}$$` : `$${texOf(equation)}$`;
      run.appendChild(text);
      equation.parentNode!.replaceChild(run, equation);
    }
  }
  return strToU8(new XMLSerializer().serializeToString(root));
}

export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const file = new XmlPackage(bytes, options);
  const hiding = descendants(file.xml('word/styles.xml'), 'style').filter((style) =>
    isOn(child(style, 'rPr', 'vanish')),
  );
  const hiddenStyles = new Set(hiding.map((style) => attribute(style, 'styleId')));
  for (const path of TEXT_PARTS) {
    const root = file.xml(path);
    if (root) file.parts.set(path, prepared(root, hiddenStyles));
  }
  const { buffer } = zipSync(Object.fromEntries(file.parts), { level: 0 });
  // mammoth's builds for the browser and for Node each read one of these names.
  const input = { arrayBuffer: buffer, buffer };
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  const { value } = await mammoth.convertToHtml(input, { styleMap: STYLES, convertImage });

  const { body } = parseHtml(value, options.name);
  for (const mark of body.querySelectorAll('a[href*="note-"][href^="#"]')) mark.remove();
  const title = body.querySelector('h1.title');
  const builder = new TextBuilder(true);
  addHtml(builder, body, (heading, level) => (title && heading !== title ? level + 1 : level));
  const facts = file.factsIn('docProps/core.xml');
  const isOnlyTitle = body.querySelectorAll('h1').length === 1;
  return builder.build({
    ...facts,
    title: title?.textContent ?? facts.title ?? (isOnlyTitle ? builder.title : undefined),
  });
}
