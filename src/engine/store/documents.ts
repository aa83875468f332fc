/** Turns one file into its rows. What is stored depends on that file alone, so an updated index equals a rebuilt one. */
import { groupBy, unique } from '../collections';
import { isReserved, LAYOUT } from '../folder/layout';
import { baseName, stemOf } from '../folder/paths';
import type { Block } from '../markdown/blocks';
import type { Flaw } from '../markdown/flaws';
import { listOf, textOf } from '../markdown/frontmatter';
import { withoutGenerated } from '../markdown/generated';
import { linkKey } from '../markdown/links';
import { type Claim, extentOf, type Page, parsePage } from '../markdown/page';
import { plainText, unlinked } from '../markdown/plain';
import { splice } from '../markdown/splice';
import { analyse } from '../text/analyser';
import { nameKey } from '../text/names';
import { findCredentials } from '../text/secrets';
import { foldSpace, subjectKey, truncate } from '../text/words';
import type { Database } from './database';
import { flawsToReport } from './flaws';
import { propertiesOf, relatedIn, sourcesOf, tagsOf } from './metadata';
import { type Passage, passagesOf } from './passages';
import { SAVED_ANSWER } from './queries';
import { readable, type SourceText } from './source-text';
import { addToVocabulary } from './vocabulary';

export type DocumentKind = 'page' | 'note' | 'source' | 'data';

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
  tags: string[];
  sources: string[];
  flaws: Flaw[];
}

const SUMMARY_LENGTH = 240;
const NO_METADATA = { frontmatter: {}, headings: [], claims: [], links: [], tags: [], sources: [], flaws: [] };
/** A block's id, and an embed. */
const OBSIDIAN_MARKS = /\s\^[a-z0-9-]+$|!\[\[[^\]\n]*\]\]/gi;
/** Stands for each character of a credential. */
export const BLANK = '•';

export function wordingOf(markdown: string): string {
  return foldSpace(unlinked(markdown));
}

export function removeDocument(db: Database, path: string): void {
  const id = db.value<number>('SELECT id FROM documents WHERE path = ?', path);
  if (id === undefined) return;
  db.revisions.raiseDocument(id);
  db.run('DELETE FROM claim_terms WHERE rowid IN (SELECT row FROM claims WHERE document = ?)', id);
  db.run('DELETE FROM passage_terms WHERE rowid IN (SELECT row FROM passages WHERE document = ?)', id);
  db.run('DELETE FROM document_terms WHERE rowid = ?', id);
  db.run('DELETE FROM documents WHERE id = ?', id);
}

function insertClaim(db: Database, document: number, claim: Claim): number {
  const { id, text, markdown, section, block, isBlock } = claim;
  const values = [document, id, text, wordingOf(markdown), section, block.start, isBlock];
  const row = db.addRow('claims', null, ...values);
  for (const { label, source, quote, name, fragment, firstLine, lastLine, version } of claim.citations) {
    const evidence = [row, label, source, quote, name, fragment, firstLine, lastLine, version];
    db.addRow('evidence', ...evidence);
  }
  return row;
}

function insertDocument(db: Database, document: IndexedDocument): void {
  const { path, kind, stamp, title, frontmatter, claims, passages } = document;
  const status = textOf(frontmatter.status)?.toLowerCase();
  const hidden = status === 'archived' || frontmatter.withheld === true || path.startsWith(`${LAYOUT.candidates}/`);
  const opening = claims.find((claim) => !claim.isBlock)?.text ?? passages[0]?.text ?? '';
  const summary = truncate(withoutCredentials(opening), SUMMARY_LENGTH);
  const values = [path, kind, stamp, title, textOf(frontmatter.type), status, hidden, summary];
  removeDocument(db, path);
  const id = db.addRow(
    'documents',
    null,
    ...values,
    JSON.stringify(frontmatter),
    document.problem,
    isReserved(path) || kind === 'data',
  );

  db.revisions.raiseDocument(id);

  const aliases = listOf(frontmatter.aliases ?? frontmatter.alias);
  const names = [path, baseName(path), title, ...aliases];
  for (const [index, name] of names.entries()) {
    const key = kind === 'page' && index >= 2 && frontmatter.type !== SAVED_ANSWER ? nameKey(name) : null;
    db.addRow('names', id, name, linkKey(name), key, Math.min(index, 3));
  }
  for (const link of unique(document.links)) db.run('INSERT INTO links VALUES (?, ?)', id, link);

  for (const tag of document.tags) db.run(`INSERT OR IGNORE INTO facets VALUES (?, 'tag', ?)`, id, tag);
  for (const source of document.sources) db.run(`INSERT OR IGNORE INTO facets VALUES (?, 'source', ?)`, id, source);
  for (const { rule, subject } of document.flaws) db.addRow('flaws', id, rule, subject);

  const addTerms = (corpus: string, row: number, heading: string[], body: string[]): void => {
    db.run(`INSERT INTO ${corpus}_terms (rowid, title, body) VALUES (?, ?, ?)`, row, heading.join(' '), body.join(' '));
    db.run(`INSERT INTO lengths VALUES ('${corpus}', ?, ?, ?)`, row, id, heading.length + body.length);
  };
  const titleTerms = analyse(title);
  const body = [analyse([...document.headings, ...document.tags].join('\n'))];
  const indexPiece = (corpus: string, row: number, { section, text }: Claim | Passage): void => {
    if (hidden) return;
    body.push(analyse(text));
    addTerms(
      corpus,
      row,
      section && section !== title ? [...titleTerms, ...analyse(section)] : titleTerms,
      body.at(-1)!,
    );
  };
  for (const claim of claims) indexPiece('claim', insertClaim(db, id, claim), claim);
  for (const passage of passages) {
    const { section, start, text, written } = passage;
    const columns = [id, section, start, text, written === text ? null : written];
    indexPiece('passage', db.addRow('passages', null, ...columns), passage);
  }
  if (hidden || (isReserved(path) && passages.length === 0)) return;
  const [nameTerms, bodyTerms] = [[...titleTerms, ...analyse(aliases.join('\n'))], body.flat()];
  addTerms('document', id, nameTerms, bodyTerms);
  addToVocabulary(db, nameTerms.concat(bodyTerms));
  for (const name of [title, ...aliases].flatMap((each) => unique([each, each.replace(/ \([^()]*\)$/, '')])))
    db.run('INSERT OR IGNORE INTO subjects VALUES (?, ?)', subjectKey(name), id);
}

/** Blanks credentials, keeping every offset. Cut into passages or snippets, they could no longer be recognised. */
function withoutCredentials(text: string): string {
  return findCredentials(text).reduce((rest, secret) => rest.replace(secret, BLANK.repeat(secret.length)), text);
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
  const text = withoutCredentials(splice(page.text, page.claims.map(blank)));
  const citationStarts = new Set([...page.citations.values()].map(({ start }) => start));
  const claimsByQuote = groupBy(page.claims, (claim) => claim.block.quote);
  const isOpening = (block: Block): boolean =>
    !!block.quote && claimsByQuote.has(block.quote) && text.startsWith('[!', block.start);
  const blocks = page.blocks.filter((block) => !citationStarts.has(block.start) && !isOpening(block));
  const body = passagesOf(text, blocks, (piece, { kind }) =>
    kind === 'code' || kind === 'table' ? piece.trim() : plainText(piece.replace(OBSIDIAN_MARKS, '')),
  );
  const asProperty = (entry: string): string =>
    plainText(
      entry
        .replace(/:\s+- /, ': ')
        .replace(/\s*\n\s*- /g, ', ')
        .replaceAll('"', ''),
    );
  return page.claims.length > 0 ? body : [...body, ...passagesOf(text, propertiesOf(page), asProperty)];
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
    links: [...page.links.map((link) => link.target), ...relatedIn(page.frontmatter.data)].map(linkKey),
    tags: tagsOf(page),
    sources: sourcesOf(page),
    flaws: flawsToReport(page),
  });
}

/** YAML or JSON, as it stands: keys and values are both searchable, and a syntax error costs nothing. */
export function indexData(db: Database, path: string, text: string, stamp: string): void {
  const blocks: Block[] = [{ kind: 'code', start: 0, end: text.length }];
  const passages = passagesOf(withoutCredentials(text), blocks, (piece) => piece.trim());
  insertDocument(db, { ...NO_METADATA, path, kind: 'data', stamp, title: baseName(path), passages });
}

export function indexSource(db: Database, path: string, title: string, source: SourceText, stamp: string): void {
  const read = (piece: string, { kind }: Block): string =>
    kind === 'code' || kind === 'table' ? piece : readable(source, piece);
  insertDocument(db, {
    ...NO_METADATA,
    path,
    kind: 'source',
    stamp,
    title,
    headings: headingsOf(source.text, source.blocks).filter((heading) => heading !== title),
    passages: passagesOf(withoutCredentials(source.text), source.blocks, read),
    sources: [path],
  });
}
