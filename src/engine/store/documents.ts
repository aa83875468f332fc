/** Turns one file into its rows. What is stored depends on that file alone, so an updated index equals a rebuilt one. */
import { groupBy, unique } from '../collections';
import { isReserved, LAYOUT } from '../folder/layout';
import { baseName, stemOf } from '../folder/paths';
import type { Block } from '../markdown/blocks';
import { listOf, textOf } from '../markdown/frontmatter';
import { withoutGenerated } from '../markdown/generated';
import { linkKey } from '../markdown/links';
import { type Claim, extentOf, type Page, parsePage } from '../markdown/page';
import { plainText, unlinked } from '../markdown/plain';
import { splice } from '../markdown/splice';
import { analyse } from '../text/analyser';
import { nameKey } from '../text/names';
import { foldSpace, truncate } from '../text/words';
import type { Database } from './database';
import { type Passage, passagesOf } from './passages';
import { readable, type SourceText } from './source-text';

export type DocumentKind = 'page' | 'note' | 'source';

export interface DocumentRow {
  id: number;
  path: string;
  kind: DocumentKind;
  title: string;
  type: string | null;
  status: string | null;
  hidden: number;
  summary: string;
}

interface IndexedDocument {
  path: string;
  kind: DocumentKind;
  stamp: string;
  title: string;
  frontmatter: Record<string, unknown>;
  problem?: string;
  headings: string[];
  claims: Claim[];
  passages: Passage[];
  links: string[];
}

const SUMMARY_LENGTH = 240;
const terms = (text: string): string => analyse(text).join(' ');

export function wordingOf(markdown: string): string {
  return foldSpace(unlinked(markdown));
}

export function removeDocument(db: Database, path: string): void {
  const id = db.value<number>('SELECT id FROM documents WHERE path = ?', path);
  if (id === undefined) return;
  db.run('DELETE FROM claim_terms WHERE rowid IN (SELECT row FROM claims WHERE document = ?)', id);
  db.run('DELETE FROM passage_terms WHERE rowid IN (SELECT row FROM passages WHERE document = ?)', id);
  db.run('DELETE FROM document_terms WHERE rowid = ?', id);
  db.run('DELETE FROM documents WHERE id = ?', id);
}

function insertClaim(db: Database, document: number, claim: Claim): number {
  const { id, text, markdown, section, block, isBlock } = claim;
  const values = [document, id, text, wordingOf(markdown), section, block.start, isBlock];
  const row = db.insert('INSERT INTO claims VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)', ...values);
  for (const { label, source, quote, name, fragment, firstLine, lastLine, version } of claim.citations) {
    const evidence = [row, label, source, quote, name, fragment, firstLine, lastLine, version];
    db.run('INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...evidence);
  }
  return row;
}

function insertDocument(db: Database, document: IndexedDocument): void {
  const { path, kind, stamp, title, frontmatter, claims, passages } = document;
  const status = textOf(frontmatter.status)?.toLowerCase();
  const hidden = status === 'archived' || frontmatter.withheld === true || path.startsWith(`${LAYOUT.candidates}/`);
  const summary = truncate(claims.find((claim) => !claim.isBlock)?.text ?? passages[0]?.text ?? '', SUMMARY_LENGTH);
  const values = [path, kind, stamp, title, textOf(frontmatter.type), status, hidden, summary];
  removeDocument(db, path);
  const id = db.insert(
    'INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...values,
    JSON.stringify(frontmatter),
    document.problem,
    isReserved(path),
  );

  const aliases = listOf(frontmatter.aliases ?? frontmatter.alias);
  const names = [path, baseName(path), title, ...aliases];
  for (const [index, name] of names.entries()) {
    const key = kind === 'page' && index >= 2 ? nameKey(name) : null;
    db.run('INSERT INTO names VALUES (?, ?, ?, ?, ?)', id, name, linkKey(name), key, Math.min(index, 3));
  }
  for (const link of unique(document.links)) db.run('INSERT INTO links VALUES (?, ?)', id, link);

  const titleTerms = terms(title);
  const body = [terms([...document.headings, ...listOf(frontmatter.tags)].join('\n'))];
  const indexPiece = (table: string, row: number, { section, text }: Claim | Passage): void => {
    if (hidden) return;
    body.push(terms(text));
    const context = section && section !== title ? `${titleTerms} ${terms(section)}` : titleTerms;
    db.run(`INSERT INTO ${table} (rowid, title, body) VALUES (?, ?, ?)`, row, context, body.at(-1));
  };
  for (const claim of claims) indexPiece('claim_terms', insertClaim(db, id, claim), claim);
  for (const passage of passages) {
    const { section, start, text, written } = passage;
    const row = db.insert(
      'INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)',
      id,
      section,
      start,
      text,
      written === text ? null : written,
    );
    indexPiece('passage_terms', row, passage);
  }
  if (hidden || (isReserved(path) && passages.length === 0)) return;
  const allNames = `${titleTerms} ${terms(aliases.join('\n'))}`;
  db.run('INSERT INTO document_terms (rowid, title, body) VALUES (?, ?, ?)', id, allNames, body.join(' '));
}

function headingsOf(text: string, blocks: Block[]): string[] {
  return blocks.filter((block) => block.kind === 'heading').map(({ start, end }) => plainText(text.slice(start, end)));
}

export function titleOf(page: Page): string {
  const first = page.blocks[0]?.level === 1 ? headingsOf(page.text, page.blocks.slice(0, 1))[0] : undefined;
  return textOf(page.frontmatter.data.title) ?? (first || stemOf(page.path));
}

/** The passages of everything on a page that is not a claim, a citation or a callout's opening. */
function uncitedPassages(page: Page): Passage[] {
  const blank = (claim: Claim): { start: number; end: number; insert: string } => {
    const { start, end } = extentOf(claim);
    return { start, end, insert: ' '.repeat(end - start) };
  };
  const text = splice(page.text, page.claims.map(blank));
  const citationStarts = new Set([...page.citations.values()].map(({ start }) => start));
  const claimsByQuote = groupBy(page.claims, (claim) => claim.block.quote);
  const isOpening = (block: Block): boolean =>
    !!block.quote && claimsByQuote.has(block.quote) && text.startsWith('[!', block.start);
  const blocks = page.blocks.filter((block) => !citationStarts.has(block.start) && !isOpening(block));
  return passagesOf(text, blocks, (piece, { kind }) =>
    kind === 'code' || kind === 'table' ? piece.trim() : plainText(piece),
  );
}

export function indexMarkdown(db: Database, path: string, text: string, stamp: string): void {
  const page = parsePage(path, isReserved(path) ? withoutGenerated(text) : text);
  const title = titleOf(page);
  insertDocument(db, {
    path,
    kind: page.claims.some((claim) => claim.citations.length > 0) && !isReserved(path) ? 'page' : 'note',
    stamp,
    title,
    frontmatter: page.frontmatter.data,
    problem: page.frontmatter.error,
    headings: headingsOf(page.text, page.blocks).filter((heading) => heading !== title),
    claims: page.claims,
    passages: uncitedPassages(page),
    links: page.links.map((link) => linkKey(link.target)),
  });
}

export function indexSource(db: Database, path: string, title: string, source: SourceText, stamp: string): void {
  const read = (piece: string, { kind }: Block): string =>
    kind === 'code' || kind === 'table' ? piece : readable(source, piece);
  insertDocument(db, {
    path,
    kind: 'source',
    stamp,
    title,
    frontmatter: {},
    headings: headingsOf(source.text, source.blocks).filter((heading) => heading !== title),
    claims: [],
    passages: passagesOf(source.text, source.blocks, read),
    links: [],
  });
}
