/** Lint, as workflows use it: for their scope, and to see whether their work is done. */
import { unique } from '../collections';
import { IbidError } from '../errors';
import type { Finding, RuleName } from '../lint/finding';
import { lint } from '../lint/lint';
import type { Database } from '../store/database';
import { claimsOnPage, findDocument } from '../store/queries';
import type { Wiki } from '../wiki';
import { revise } from './revise';
import { inOneStep, type Step, type Target, type Workflow } from './workflow';

export type PageTarget = Target & { page: string };

export function pageTarget({ db }: Wiki, page: string): PageTarget {
  return { page, title: findDocument(db, page)?.title ?? page };
}

export function sourcesCitedOn(db: Database, page: string): string[] {
  return unique(claimsOnPage(db, page).flatMap(({ evidence }) => evidence.map(({ source }) => source)));
}

/** One target for each page with a finding. */
export function pagesOf(wiki: Wiki, findings: Finding[]): PageTarget[] {
  return unique(findings.map(({ page }) => page)).map((page) => pageTarget(wiki, page));
}

/** A page that is gone has none. */
export async function findingsOn(wiki: Wiki, page: string, rules?: RuleName[]): Promise<Finding[]> {
  return findDocument(wiki.db, page) ? lint(wiki, { page, rules }) : [];
}

export const messagesOf = (findings: Finding[]): string[] => findings.map(({ message }) => message);

/** The parts of a workflow that proposes lint's own fixes for some rules, as one diff for each page. */
export function lintFixing(
  verb: string,
  rules: RuleName[],
): Pick<Workflow<PageTarget>, 'find' | 'approaches' | 'remaining'> {
  const fix = async (step: Step<PageTarget>): Promise<string> => {
    const fixable = (await findingsOn(step.wiki, step.target.page, rules)).filter((finding) => finding.fix);
    if (fixable.length === 0) throw new IbidError('no_fix', 'Lint has no fix that is safe.');
    const why = fixable.map((finding) => `${finding.message} Fix: ${finding.fix!.label}.`).join('\n');
    await revise(step, `${verb} ${step.target.title}`, why, async (workspace) => {
      for (const finding of fixable) await finding.fix!.apply(workspace);
    });
    return 'The fixes are written.';
  };
  return {
    find: async (wiki, { page }) => pagesOf(wiki, await lint(wiki, { page, rules })),
    approaches: [inOneStep('fix', fix)],
    remaining: async (wiki, { page }) => messagesOf(await findingsOn(wiki, page, rules)),
  };
}
