/** Uncited text, and sections that are empty or repeated. */
import { emptySections, type Flaw, repeatedSections } from '../../markdown/flaws';
import { type Page, parsePage } from '../../markdown/page';
import { lineEndOf, lineRemovals, splice, wholeLines } from '../../markdown/splice';
import { hashText } from '../../text/hash';
import { excerptOf, type Fault, type Fix, type Scope } from '../finding';

function withoutEmpty(page: Page, name: string): string {
  const spans = emptySections(page)
    .filter((section) => section.name === name)
    .map(({ heading, body }) => ({ start: heading.start, end: body.start - 1 }));
  return splice(page.text, lineRemovals(page.text, spans));
}

/** Moves the text of each later section to the end of the first. Text that is the same there already is not repeated. */
function withJoined(page: Page, name: string): string {
  const [first, second] = repeatedSections(page).find((group) => group[0]!.name === name) ?? [];
  if (!first || !second) return page.text;
  const { text } = page;
  const eol = lineEndOf(text);
  const [kept = '', moved = ''] = [first, second].map(({ body }) =>
    text
      .slice(body.start, body.end)
      .replace(/^\s*\n/, '')
      .trimEnd(),
  );
  // Above the first section's subsections, which would otherwise take the text for theirs.
  const subsection = page.blocks.find(
    ({ kind, start }) => kind === 'heading' && start > first.body.start && start < first.body.end,
  );
  const end = subsection && !/^#/m.test(moved) ? wholeLines(text, subsection).start : first.body.end;
  const insert = moved && moved !== kept ? (/\n\r?\n$/.test(text.slice(0, end)) ? '' : eol) + moved + eol + eol : '';
  const joined = splice(text, [
    { start: end, end, insert },
    { start: wholeLines(text, second.heading).start, end: second.body.end, insert: '' },
  ]);
  return withJoined(parsePage(page.path, joined), name);
}

export function layoutFaults({ wiki, page, within }: Scope): Fault[] {
  const flaws = wiki.db.all<Flaw & { page: string }>(
    `SELECT d.path AS page, f.rule, f.subject FROM flaws f JOIN documents d ON d.id = f.document
     WHERE f.rule NOT IN ('broken-citation', 'merge-conflict') AND ${within}`,
    page,
  );
  return flaws.map((flaw): Fault => {
    const { rule, page: path, subject } = flaw;
    if (rule === 'uncited-text')
      return { ...flaw, subject: hashText(subject), message: `No source is cited for ${excerptOf(subject)}` };
    const fix = (label: string, edit: (current: Page, name: string) => string): Fix => ({
      label,
      apply: (workspace) => workspace.editPage(path, (current) => edit(current, subject)),
    });
    return rule === 'empty-section'
      ? { ...flaw, message: `The section “${subject}” is empty.`, fix: fix('Remove the heading', withoutEmpty) }
      : {
          ...flaw,
          message: `More than one section is called “${subject}”.`,
          fix: fix('Join the sections', withJoined),
        };
  });
}
