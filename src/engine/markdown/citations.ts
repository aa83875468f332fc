import { directoryOf, relativePath, resolvePath } from '../folder/paths';
import { inert, unescapeMarkdown } from './inert';

/** The words that a claim rests on, and where they stand. */
export interface Evidence {
  /** Verbatim, with white space folded. */
  quote: string;
  source: string;
  /** The source's name and the place in it, such as "Field Survey, p. 3". */
  name: string;
  /** The URL fragment that opens the original at that place, such as "page=3". */
  fragment: string;
  /** One-based, in the extracted text. */
  firstLine: number;
  lastLine: number;
  /** The first eight digits of the extracted text's id. */
  version: string;
}

export interface Citation extends Evidence {
  label: string;
}

const CITATION =
  /^\[\^([\w-]+)\]: +[“"](.*)[”"] — \[((?:\\.|[^\]\\])*)\]\(([^\s#]+)(?:#(\S*))? "L(\d+)(?:-(\d+))? ([0-9a-f]+)"\)$/;

export function encodePath(path: string): string {
  const encodeSegment = (segment: string): string =>
    encodeURIComponent(segment.toWellFormed()).replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return path.split('/').map(encodeSegment).join('/');
}

/** People also type a bare "%" in a link, which is then no escape. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function formatCitation(page: string, citation: Citation): string {
  const { label, quote, source, name, fragment, firstLine, lastLine, version } = citation;
  const link = encodePath(relativePath(directoryOf(page), source)) + (fragment ? `#${fragment}` : '');
  return `[^${label}]: “${inert(quote)}” — [${inert(name)}](${link} "L${firstLine}-${lastLine} ${version}")`;
}

/** Undefined for an ordinary footnote. */
export function parseCitation(page: string, line: string): Citation | undefined {
  const [, label, quote, name, link, fragment = '', firstLine, lastLine = firstLine, version] =
    CITATION.exec(line) ?? [];
  const source = link && resolvePath(directoryOf(page), decodePath(link));
  if (!source) return undefined;
  return {
    label: label!,
    quote: unescapeMarkdown(quote!),
    source,
    name: unescapeMarkdown(name!),
    fragment,
    firstLine: Number(firstLine),
    lastLine: Number(lastLine),
    version: version!,
  };
}

/** The id of the claim that a label belongs to. */
export function claimOfLabel(label: string): string {
  return label.replace(/-\d+$/, '');
}

/** The label of a claim's nth piece of evidence, counting from 1. */
export function labelOf(claim: string, n: number): string {
  return n === 1 ? claim : `${claim}-${n}`;
}
