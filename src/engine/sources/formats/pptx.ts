import type { Element } from '@xmldom/xmldom';
import { inertTable } from '../../markdown/inert';
import { foldSpace } from '../../text/words';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { visibleText } from '../visible-text';
import { datelineIn } from '../facts';
import { LIMITS, tooLarge } from '../limits';
import { texOf } from '../office/equations';
import { attribute, child, children, descendants, XmlPackage } from '../office/xml-package';

const PRESENTATION = 'ppt/presentation.xml';
const FURNITURE = /^(sldNum|ftr|hdr|dt|sldImg)$/;

const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';
const placeholderOf = (shape: Element): Element | undefined => child(children(shape)[0], 'nvPr', 'ph');
const roleOf = (shape: Element): string => attribute(placeholderOf(shape), 'type') ?? '';
const isTitle = (shape: Element): boolean => /^(title|ctrTitle)$/.test(roleOf(shape));

function textOf(paragraph: Element): string {
  const pieces = children(paragraph).map((piece) => {
    if (piece.localName === 'm') return `$${texOf(piece)}$`;
    return piece.localName === 'br' ? ' ' : (child(piece, 't')?.textContent ?? '');
  });
  return foldSpace(visibleText(pieces.join('')));
}

const allText = (parent: Element | undefined): string => foldSpace(descendants(parent, 'p').map(textOf).join(' '));

/** The shapes that a slide shows, with groups opened. */
function shapesIn(tree: Element | undefined): Element[] {
  return children(tree).flatMap((shape) => {
    if (isTrue(attribute(child(children(shape)[0], 'cNvPr'), 'hidden')) || FURNITURE.test(roleOf(shape))) return [];
    if (shape.localName === 'AlternateContent') return shapesIn(children(shape)[0]);
    return shape.localName === 'grpSp' ? shapesIn(shape) : [shape];
  });
}

/** A chart's figures, as a table with one column for each series. */
function chartRows(chart: Element | undefined): string[][] {
  const points = (series: Element | undefined, ...names: string[]): Map<string | undefined, string> =>
    new Map(
      names
        .flatMap((name) => descendants(child(series, name), 'pt'))
        .map((point) => [attribute(point, 'idx'), point.textContent?.trim() ?? '']),
    );
  const series = descendants(chart, 'ser');
  const values = series.map((one) => points(one, 'val', 'yVal'));
  const names = series.map((one) => descendants(child(one, 'tx'), 'v')[0]?.textContent ?? '');
  const rows = [...points(series[0], 'cat', 'xVal')].map(([at, label]) => [
    label,
    ...values.map((one) => one.get(at) ?? ''),
  ]);
  return rows.length > 0 ? [[allText(child(chart, 'chart', 'title')), ...names], ...rows] : [];
}

function addShape(builder: TextBuilder, shape: Element, partOf: (id: string | undefined) => Element | undefined): void {
  const cells = descendants(shape, 'tr').map((row) => children(row, 'tc').map(allText));
  const rows = cells.length > 0 ? cells : chartRows(partOf(attribute(descendants(shape, 'chart')[0], 'id')));
  if (rows.length > 0) return builder.add('table', inertTable(rows));
  const diagram = partOf(attribute(descendants(shape, 'relIds')[0], 'dm'));
  const isList = !!diagram || (!!placeholderOf(shape) && /^(body|obj|)$/.test(roleOf(shape)));
  let number = 0;
  for (const paragraph of descendants(diagram ?? shape, 'p')) {
    const style = child(paragraph, 'pPr');
    number = child(style, 'buAutoNum') ? number + 1 : 0;
    const isItem = number > 0 || !!child(style, 'buChar') || (isList && !child(style, 'buNone'));
    const marker = '  '.repeat(Math.min(8, Number(attribute(style, 'lvl')) || 0)) + (number ? `${number}. ` : '- ');
    builder.add(isItem ? 'item' : 'paragraph', textOf(paragraph), { marker });
  }
}

export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const file = await XmlPackage.open(bytes, options);
  const slideLinks = file.linksOf(PRESENTATION);
  const paths = descendants(child(file.xml(PRESENTATION), 'sldIdLst'), 'sldId').map(
    (slide) => slideLinks.get(slide.getAttribute('r:id') ?? '') ?? '',
  );
  if (paths.length > LIMITS.pages) throw tooLarge(options.name, `it has over ${LIMITS.pages} slides`);
  const builder = new TextBuilder();
  const omissions: string[] = [];
  for (const [index, path] of paths.entries()) {
    const slide = file.xml(path);
    if (/^(0|false)$/.test(attribute(slide, 'show') ?? '')) {
      omissions.push(`Slide ${index + 1} is hidden, and was left out.`);
      continue;
    }
    const links = file.linksOf(path);
    const shapes = shapesIn(child(slide, 'cSld', 'spTree'));
    builder.at(`slide ${index + 1}`, `slide=${index + 1}`);
    builder.add('heading', allText(shapes.find(isTitle)), { level: index === 0 ? 1 : 2 });
    for (const shape of shapes)
      if (!isTitle(shape)) addShape(builder, shape, (id) => (id ? file.xml(links.get(id)) : undefined));

    const notes = file.xml([...links.values()].find((link) => link.includes('notesSlide')));
    builder.at(`slide ${index + 1}, notes`, `slide=${index + 1}`);
    for (const shape of shapesIn(child(notes, 'cSld', 'spTree')))
      for (const paragraph of descendants(shape, 'p')) builder.add('paragraph', textOf(paragraph));
  }
  const facts = file.factsIn('docProps/core.xml');
  return builder.build({
    ...facts,
    title: builder.title ?? facts.title,
    date: facts.date ?? datelineIn(builder.opening),
    omissions,
  });
}
