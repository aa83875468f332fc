import { IbidError } from '../../errors';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { addHtml } from '../html/blocks';
import { parseHtml } from '../html/parse';
import { attribute, descendants, XmlPackage } from '../office/xml-package';

export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const book = await XmlPackage.open(bytes, options);
  const indexPath = attribute(descendants(book.xml('META-INF/container.xml'), 'rootfile')[0], 'full-path') ?? '';
  const index = book.xml(indexPath);
  if (!index) throw new IbidError('corrupt', `${options.name} is corrupt: it has no list of chapters.`);
  const locked = descendants(book.xml('META-INF/encryption.xml'), 'CipherReference');
  if (locked.some((part) => /html?$/.test(attribute(part, 'URI') ?? '')))
    throw new IbidError('encrypted', `${options.name} is protected by DRM, and cannot be read.`);

  const items = new Map(descendants(index, 'item').map((item) => [attribute(item, 'id'), item]));
  const builder = new TextBuilder(true);
  for (const reference of descendants(index, 'itemref')) {
    const item = items.get(attribute(reference, 'idref'));
    const path = book.resolve(indexPath, attribute(item, 'href') ?? '');
    const chapter = /\bnav\b/.test(attribute(item, 'properties') ?? '') ? undefined : book.text(path);
    if (!chapter) continue;
    // HTML's parser would read XHTML's <title/> as an element that never ends.
    const html = chapter.replace(/<(title|script|style|a|span|div|p)(\s[^<>]*)?\/>/g, '<$1$2></$1>');
    addHtml(builder, parseHtml(html, options.name, (link) => book.text(book.resolve(path, link))).body);
  }
  return builder.build(book.factsIn(indexPath));
}
