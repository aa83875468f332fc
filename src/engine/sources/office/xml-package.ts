/** A zip of XML parts, as Office files and EPUBs are. Elements are found by local name, whatever their namespace. */
import { DOMParser, type Element } from '@xmldom/xmldom';
import { directoryOf, baseName, resolvePath } from '../../folder/paths';
import { decodePath } from '../../markdown/citations';
import type { Extracted, ExtractOptions } from '../extracted';
import { authorsIn, dateIn, doiIn } from '../facts';
import { checkSize, LIMITS } from '../limits';
import { unzip } from '../unzip';

export function descendants(parent: Element | undefined, name: string): Element[] {
  return parent ? Array.from(parent.getElementsByTagNameNS('*', name)) : [];
}

export function children(parent: Element | undefined, name?: string): Element[] {
  const elements = Array.from(parent?.childNodes ?? []).filter((node): node is Element => node.nodeType === 1);
  return name ? elements.filter(({ localName }) => localName === name) : elements;
}

/** Follows a path of children's names. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => children(element, name)[0], parent);
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return Array.from(element?.attributes ?? []).findLast(({ localName }) => localName === name)?.value;
}

export class XmlPackage {
  /** Without pictures, fonts and other media. */
  readonly parts: Map<string, Uint8Array>;

  constructor(
    bytes: Uint8Array,
    private readonly options: ExtractOptions,
  ) {
    this.parts = unzip(bytes, options, (path) => /\.(xml|rels|opf|x?html?|css)$/i.test(path));
  }

  text(path: string): string | undefined {
    const part = this.parts.get(path);
    checkSize(`${path} in ${this.options.name}`, part?.length ?? 0, LIMITS.markupBytes);
    return part && new TextDecoder().decode(part);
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

  /** From Dublin Core, which both Office and EPUB use. */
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
      date: dateIn(values('date')[0] ?? values('modified')[0] ?? values('created')[0]),
      doi: values('identifier').map(doiIn).find(Boolean),
    };
  }
}
