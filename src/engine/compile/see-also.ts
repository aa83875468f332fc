import type { Workspace } from '../changes/workspace';
import { append, maxBy, unique } from '../collections';
import { stemOf } from '../folder/paths';
import { wikilink } from '../markdown/links';
import { SEE_ALSO, sectionAdditions } from '../markdown/page-edits';
import { splice } from '../markdown/splice';
import { memoised } from '../store/revisions';
import type { Fact, PagePlan } from './facts';

const MAX_LINKS = 8;

/** A new page points at its source's main page and at its neighbours there, unless its prose has `linked` them. */
export async function addSeeAlso(
  workspace: Workspace,
  paths: Map<PagePlan, string>,
  linked: Map<string, Set<string>>,
): Promise<void> {
  const bySource = new Map<Fact['reading'], PagePlan[]>();
  for (const plan of paths.keys())
    for (const reading of unique(plan.facts.map((fact) => fact.reading))) append(bySource, reading, plan);
  const mainOf = memoised((siblings: PagePlan[]) => maxBy(siblings, ({ facts }) => facts.length)!);
  for (const [plan, path] of paths) {
    if (plan.path) continue;
    const siblings = bySource.get(plan.facts[0]!.reading)!;
    const main = mainOf(siblings);
    const at = siblings.indexOf(plan);
    const related = plan === main ? siblings : [main, siblings[at - 1], siblings[at + 1]];
    const lines = unique(related.filter((other) => other !== undefined))
      .filter((other) => !linked.get(path)!.has(paths.get(other)!))
      .slice(0, MAX_LINKS)
      .map((other) => `- ${wikilink(stemOf(paths.get(other)!), other.title)}`);
    if (lines.length === 0) continue;
    await workspace.editPage(path, (page) =>
      splice(page.text, sectionAdditions(page, [{ heading: SEE_ALSO, markdown: lines.join('\n') }])),
    );
  }
}
