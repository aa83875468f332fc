/** Finds what has gone wrong in a wiki, from its cache and with no model. */
import { groupBy } from '../collections';
import { readConfig } from '../store/config';
import { liveEvents } from '../store/events';
import { findSource, listSources } from '../store/sources';
import type { Wiki } from '../wiki';
import { type Finding, type Rule, type RuleName, RULES, type Scope } from './finding';
import { brokenCitations } from './rules/broken-citations';
import { danglingLinks } from './rules/dangling-links';
import { duplicatePages } from './rules/duplicate-pages';
import { layoutFaults } from './rules/layout';
import { openQuestions } from './rules/open-questions';
import { orphans } from './rules/orphans';
import { sensitiveText } from './rules/sensitive-text';
import { sourceFaults, unreadableFiles } from './rules/sources';
import { unsupportedClaims } from './rules/unsupported-claims';

const CHECKS: [Rule, RuleName[]][] = [
  [sensitiveText, ['secret', 'personal-data']],
  [brokenCitations, ['broken-citation']],
  [unsupportedClaims, ['unsupported-claim']],
  [unreadableFiles, ['unreadable', 'merge-conflict']],
  [openQuestions, ['dispute', 'adversarial']],
  [sourceFaults, ['stale-source', 'unread-source', 'old-snapshot']],
  [duplicatePages, ['duplicate-page']],
  [danglingLinks, ['dangling-link']],
  [layoutFaults, ['uncited-text', 'duplicate-section', 'empty-section']],
  [orphans, ['orphan']],
];
const RULE_NAMES = Object.keys(RULES) as RuleName[];

async function scopeOf(wiki: Wiki, page: string | undefined): Promise<Scope> {
  const { db } = wiki;
  const cited = `SELECT e.source FROM documents d JOIN claims c ON c.document = d.id JOIN evidence e ON e.claim = c.row
    WHERE d.path = ?1 UNION SELECT ?1`;
  const sources =
    page === undefined ? listSources(db) : db.column<string>(cited, page).flatMap((path) => findSource(db, path) ?? []);
  return {
    wiki,
    config: await readConfig(wiki.folder),
    page,
    within: page === undefined ? '?1 IS NULL' : 'd.path = ?1',
    sources: new Map(sources.map((source) => [source.path, source])),
  };
}

const groupKey = ({ rule, cause }: Finding): string => `${rule}\n${cause}`;

/** The gravest rule first, and within a rule the cause with the most findings. Ignored findings are left out. */
export async function lint(
  wiki: Wiki,
  { page, rules = RULE_NAMES }: { page?: string; rules?: RuleName[] } = {},
): Promise<Finding[]> {
  const scope = await scopeOf(wiki, page);
  const ignored = new Set(liveEvents(wiki.db, 'ignored').map(({ finding }) => finding));
  const found = new Map<string, Finding>();
  for (const [check, reported] of CHECKS) {
    if (!reported.some((rule) => rules.includes(rule))) continue;
    for (const { subject, cause = '', ...fault } of await check(scope)) {
      const id = `${fault.rule}:${fault.page}:${subject}`;
      if (rules.includes(fault.rule) && !ignored.has(id))
        found.set(id, { id, cause, severity: RULES[fault.rule].severity, ...fault });
    }
  }
  const rankOf = ({ rule }: Finding): number => RULE_NAMES.indexOf(rule);
  return groupedByCause([...found.values()])
    .sort((a, b) => rankOf(a[0]!) - rankOf(b[0]!) || b.length - a.length)
    .flat();
}

export function groupedByCause(findings: Finding[]): Finding[][] {
  return [...groupBy(findings, groupKey).values()];
}
