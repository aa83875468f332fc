/** Writes decision records. A record that someone else wrote is edited in its own style, and only where asked. */
import { freePagePath } from '../changes/page-paths';
import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import { slugOf } from '../folder/safe-names';
import { setFrontmatter } from '../markdown/frontmatter';
import { inert } from '../markdown/inert';
import type { Page } from '../markdown/page';
import { lineEndOf, lineRemovals, splice } from '../markdown/splice';
import { findClaim } from '../store/queries';
import { findSource } from '../store/sources';
import { foldSpace } from '../text/words';
import { today, type Wiki } from '../wiki';
import { type Decision, type DECISION_STATUSES, decisionNamed, DECISIONS, HEADINGS, listDecisions } from './decisions';
import { endOfLine, headingOf, inertProse, linkTo, withSection } from './notes';
import { editablePage } from './page-files';

export interface DecisionFields {
  title?: string;
  status?: (typeof DECISION_STATUSES)[number];
  context?: string;
  decision?: string;
  consequences?: string;
  /** The record that this one replaces. */
  supersedes?: string;
  /** The ids of the claims that it rests on. */
  claims?: string[];
}

type Named = Pick<Decision, 'path' | 'title'>;

const capitalised = (word: string): string => word[0]!.toUpperCase() + word.slice(1);
const titleBlock = (page: Page): Page['blocks'][number] | undefined => page.blocks.find(({ level }) => level === 1);

function withStatus(page: Page, status: string): string {
  const { text, blocks, frontmatter } = page;
  const heading = headingOf(page, HEADINGS.status);
  const stated = heading && blocks[blocks.indexOf(heading) + 1];
  if (frontmatter.data.status === undefined) {
    if (stated && stated.kind !== 'heading') {
      const line = text.slice(stated.start, endOfLine(text, stated.start));
      // A line that names another record says more than a status, so it stays below the new one.
      const insert = capitalised(status) + (line.includes('](') ? lineEndOf(text).repeat(2) + line : '');
      return splice(text, [{ start: stated.start, end: stated.start + line.length, insert }]);
    }
    for (const { kind, start, end } of blocks) {
      const label = kind !== 'code' && /^[*_]*status[*_]*:[*_]* */i.exec(text.slice(start, end))?.[0];
      if (label) return splice(text, [{ start: start + label.length, end: endOfLine(text, start), insert: status }]);
    }
  }
  return setFrontmatter(text, { status });
}

/** Puts a paragraph at the end of the Status section, or else under the title. */
function withHeaderLine(page: Page, line: string): string {
  const { text, blocks } = page;
  if (text.includes(line)) return text;
  const heading = headingOf(page, HEADINGS.status);
  const next = blocks.findIndex(({ kind, start }) => kind === 'heading' && heading && start > heading.start);
  const above = heading ? blocks.at(next < 0 ? -1 : next - 1) : titleBlock(page);
  const eol = lineEndOf(text);
  const at = above ? endOfLine(text, above.end) : page.frontmatter.end;
  return splice(text, [{ start: at, end: at, insert: above ? eol + eol + line : line + eol + eol }]);
}

function withoutSuccessors({ text, blocks }: Page): string {
  const lines = blocks.filter(
    ({ kind, start, end }) => kind === 'paragraph' && /^Superseded by \[.*\]\(\S+\)\.?$/.test(text.slice(start, end)),
  );
  return splice(text, lineRemovals(text, lines));
}

function withTitle(page: Page, title: string): string {
  const block = titleBlock(page);
  const text = block ? splice(page.text, [{ ...block, insert: inert(title) }]) : page.text;
  return block && page.frontmatter.data.title === undefined ? text : setFrontmatter(text, { title });
}

async function edit(wiki: Wiki, workspace: Workspace, path: string, how: (page: Page) => string): Promise<void> {
  if (findSource(wiki.db, path)) throw new IbidError('read_only', `${path} is a source, and Ibid never edits one.`);
  await workspace.setText(path, how(await editablePage(workspace, path)));
}

function groundLines({ db }: Wiki, path: string, ids: string[]): string {
  const line = (id: string): string => {
    const claim = findClaim(db, id);
    if (!claim) throw new IbidError('not_found', `There is no claim with the id “${id}”.`);
    return `- ${inert(claim.text)} (${linkTo(path, { path: claim.page, title: claim.pageTitle })})`;
  };
  return ids.map(line).join('\n');
}

async function supersede(wiki: Wiki, workspace: Workspace, successor: Named, name: string): Promise<void> {
  const older = decisionNamed(wiki.db, name);
  const all = listDecisions(wiki.db);
  const line = new Set([successor.path]);
  for (const path of line) all.find((other) => other.path === path)?.supersededBy.forEach((next) => line.add(next));
  if (line.has(older.path)) {
    throw new IbidError('invalid_arguments', 'A decision cannot supersede itself, or one that superseded it.');
  }
  await edit(wiki, workspace, older.path, (page) => withStatus(page, 'superseded'));
  await edit(wiki, workspace, older.path, (page) =>
    withHeaderLine(page, `Superseded by ${linkTo(older.path, successor)}.`),
  );
  await edit(wiki, workspace, successor.path, (page) =>
    withHeaderLine(page, `Supersedes ${linkTo(successor.path, older)}.`),
  );
}

async function applyFields(wiki: Wiki, workspace: Workspace, record: Named, fields: DecisionFields): Promise<void> {
  const { path } = record;
  const { title, status, supersedes, claims } = fields;
  const change = (how: (page: Page) => string): Promise<void> => edit(wiki, workspace, path, how);
  if (title) await change((page) => withTitle(page, title));
  if (status) await change((page) => withStatus(page, status));
  if (status && status !== 'superseded') await change(withoutSuccessors);
  for (const name of ['context', 'decision', 'consequences'] as const) {
    const text = fields[name];
    if (text !== undefined)
      await change((page) => withSection(page, HEADINGS[name], capitalised(name), inertProse(text)));
  }
  if (claims) {
    await change((page) => withSection(page, /^rests on$/i, 'Rests on', groundLines(wiki, path, claims)));
    await change(({ text }) => setFrontmatter(text, { rests_on: claims.length > 0 ? claims : undefined }));
  }
  if (supersedes) await supersede(wiki, workspace, { path, title: title ?? record.title }, supersedes);
}

export async function recordDecision(
  wiki: Wiki,
  { title, ...fields }: DecisionFields & { title: string },
  actor: string,
): Promise<{ path: string; change: string }> {
  let path = '';
  const change = await wiki.writer.change({ reason: `Record the decision “${title}”`, actor }, async (workspace) => {
    const numbers = (await wiki.folder.list(DECISIONS)).map(({ name }) => Number(/^\d+(?=-)/.exec(name)?.[0] ?? 0));
    const number = String(Math.max(0, ...numbers) + 1).padStart(4, '0');
    path = await freePagePath(wiki.db, workspace, `${DECISIONS}/${number}-${slugOf(title)}.md`);
    const frontmatter = { title: foldSpace(title), type: 'decision', status: fields.status, date: today(wiki) };
    await workspace.setText(path, setFrontmatter(`# ${inert(title)}\n`, frontmatter));
    await applyFields(wiki, workspace, { path, title }, fields);
  });
  return { path, change };
}

export async function updateDecision(
  wiki: Wiki,
  name: string,
  fields: DecisionFields,
  actor: string,
): Promise<{ path: string; change: string }> {
  const record = decisionNamed(wiki.db, name);
  const reason = `Update the decision “${record.title}”`;
  const change = await wiki.writer.change({ reason, actor }, (workspace) =>
    applyFields(wiki, workspace, record, fields),
  );
  return { path: record.path, change };
}
