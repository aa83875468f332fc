import { groupBy } from '../../collections';
import { lint } from '../../lint/lint';
import { plural } from '../../text/words';
import { pageTarget } from '../findings';
import { defineWorkflow } from '../workflow';

const EXAMPLES = 5;

export const workflow = defineWorkflow({
  title: 'Lint',
  description: 'Runs every lint rule and reports the findings by rule. It changes nothing, and calls no model.',
  phrases: /lint(?: (?!report|on |in |for )(?<page>.+))?|(?:give me|show me|make) (?:a|the) lint report/,
  // A page has its own entry for lint.
  appliesTo: () => false,
  find: () => [],
  approaches: [],
  async report(wiki, { page }) {
    const findings = await lint(wiki, { page });
    const fixable = findings.filter(({ fix }) => fix).length;
    if (findings.length === 0) return ['Lint found nothing.'];
    const groups = [...groupBy(findings, ({ rule }) => rule)].flatMap(([rule, group]) => [
      `- ${rule}: ${group.length}`,
      ...group.slice(0, EXAMPLES).map((finding) => `    ${pageTarget(wiki, finding.page).title}: ${finding.message}`),
      ...(group.length > EXAMPLES ? [`    and ${group.length - EXAMPLES} more`] : []),
    ]);
    return [`Lint has ${plural(findings.length, 'finding')}, and a fix for ${fixable}.`, ...groups];
  },
});
