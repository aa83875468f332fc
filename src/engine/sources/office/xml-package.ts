/** A zip of XML parts, as Office files and EPUBs are. Elements are found by local name, whatever their namespace. */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { DOMParser, type Element } from '@xmldom/xmldom';
import { unzipSync } from 'fflate';
import { directoryOf, baseName, resolvePath } from '../../folder/paths';
import { decodePath } from '../../markdown/citations';
import type { Extracted, ExtractOptions } from '../extracted';
import { authorsIn, dateIn, doiIn } from '../facts';
import { checkSize, LIMITS } from '../limits';
import { filesIn } from '../unzip';

/** Pictures, fonts and other media are never unpacked. */
const MARKUP = /\.(xml|rels|opf|x?html?|css)$/i;

export function descendants(parent: Element | undefined, name: string): Element[] {
  return parent ? Array.from(parent.getElementsByTagNameNS('*', name)) : [];
}

export function children(parent: Element | undefined, name?: string): Element[] {
  const elements = Array.from(parent?.childNodes ?? []).filter((node): node is Element => node.nodeType === 1);
  return name ? elements.filter(({ localName }) => localName === name) : elements;
}

function firstChild(parent: Element | undefined, name: string): Element | undefined {
  for (let node = parent?.firstChild; node; node = node.nextSibling)
    if (node.localName === name) return node as Element;
  return undefined;
}

/** Follows a path of children's names. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(firstChild, parent);
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return Array.from(element?.attributes ?? []).findLast(({ localName }) => localName === name)?.value;
}

export class XmlPackage {
  static async open(bytes: Uint8Array, options: ExtractOptions): Promise<XmlPackage> {
    for (const { path, size } of await filesIn(bytes, options))
      if (MARKUP.test(path)) checkSize(`${path} in ${options.name}`, size, LIMITS.markupBytes);
    // A deck has thousands of small parts, and a stream for each would take several times as long as reading them.
    return new XmlPackage(new Map(Object.entries(unzipSync(bytes, { filter: ({ name }) => MARKUP.test(name) }))));
  }

  private constructor(readonly parts: Map<string, Uint8Array>) {}

  text(path: string): string | undefined {
    const part = this.parts.get(path);
    return part && legacyHookDecode(part);
  }

  xml(path: string | undefined): Element | undefined {
    const text = path && this.text(path);
    const parser = new DOMParser({ onError: () => undefined });
    return text ? (parser.parseFromString(text, 'text/xml').documentElement ?? undefined) : undefined;
  }

  resolve(from: string, link: string): string {
    const target = decodePath(link);
    return (target.startsWith('/') ? target.slice(1) : resolvePath(directoryOf(from), target)) ?? '';
  }

  /** The parts that a part refers to, by the id of each relationship. */
  linksOf(path: string): Map<string | undefined, string> {
    const links = children(this.xml(`${directoryOf(path)}/_rels/${baseName(path)}.rels`));
    return new Map(links.map((link) => [attribute(link, 'Id'), this.resolve(path, attribute(link, 'Target') ?? '')]));
  }

  /** From Dublin Core, which both Office and EPUB use. When the file was saved says nothing of when it was written. */
  factsIn(path: string): Extracted['facts'] {
    const root = this.xml(path);
    const values = (name: string): string[] =>
      descendants(root, name).map(({ textContent }) => textContent?.trim() ?? '');
    const isPlaceholder =
      /^(|powerpoint presentation|word document|untitled|author|user|admin|microsoft office user|python-\w+|openpyxl)$/i;
    const given = (name: string): string[] => values(name).filter((value) => !isPlaceholder.test(value));
    return {
      title: given('title')[0],
      authors: given('creator').flatMap(authorsIn),
      date: dateIn(values('date')[0]),
      doi: values('identifier').map(doiIn).find(Boolean),
    };
  }
}
