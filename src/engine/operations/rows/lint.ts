import { z } from 'zod';
import { Workspace } from '../../changes/workspace';
import { unique } from '../../collections';
import { finishPages, revisePages } from '../../revise/finish';
import type { ReviewResult } from '../../revise/review.job';
import { IbidError } from '../../errors';
import type { AuditResult } from '../../lint/audit.job';
import { type Finding, type RuleName, RULES } from '../../lint/finding';
import { groupedByCause, lint as lintWiki } from '../../lint/lint';
import { purge as purgeText } from '../../lint/purge';
import { findDocument } from '../../store/queries';
import { plural } from '../../text/words';
import type { Wiki } from '../../wiki';
import { operation } from '../operation';
import { pathOfPage } from '../../store/page-argument';

const scope = z.object({ page: z.string().optional() });
const ruleNames = z.enum(Object.keys(RULES) as RuleName[]);
const selection = scope.extend({
  ids: z.array(z.string()).optional().describe('Findings, by the ids that lint gave'),
  rule: ruleNames.optional(),
  cause: z.string().optional(),
});

const pathIn = (wiki: Wiki, page: string | undefined): string | undefined =>
  page === undefined ? undefined : pathOfPage(wiki.db, page);

function shown({
  fix,
  sensitive: _sensitive,
  ...finding
}: Finding): Omit<Finding, 'fix' | 'sensitive'> & { fix?: string } {
  return { ...finding, fix: fix?.label };
}

async function selected(wiki: Wiki, { page, ids, rule, cause }: z.infer<typeof selection>): Promise<Finding[]> {
  if (!ids && !rule) throw new IbidError('invalid_arguments', 'Say which findings: give their ids, or a rule.');
  const wanted = new Set(ids);
  const rules = rule ? [rule] : ids!.map((id) => id.split(':')[0] as RuleName);
  return (await lintWiki(wiki, { page: pathIn(wiki, page), rules: unique(rules) })).filter(
    (finding) => (!ids || wanted.has(finding.id)) && (cause === undefined || finding.cause === cause),
  );
}

async function fixable(wiki: Wiki, args: z.infer<typeof selection>): Promise<Finding[]> {
  const findings = (await selected(wiki, args)).filter(({ fix }) => fix);
  if (findings.length === 0) throw new IbidError('not_found', 'None of those findings is left, or has a fix.');
  return findings;
}

async function applyFixes(workspace: Workspace, findings: Finding[]): Promise<void> {
  for (const { fix } of findings) await fix!.apply(workspace);
}

export const lint = operation({
  description: 'Find faults in one page or the whole wiki, with no model. The gravest come first.',
  schema: scope.extend({ rules: z.array(ruleNames).optional() }),
  async run({ page, rules }, { session: { wiki } }) {
    return { findings: (await lintWiki(wiki, { page: pathIn(wiki, page), rules })).map(shown) };
  },
});

export const lint_groups = operation({
  description: "Lint's findings grouped by their cause, with the first few of each group.",
  schema: scope.extend({ each: z.int().positive().default(20) }),
  async run({ page, each }, { session: { wiki } }) {
    const groups = groupedByCause(await lintWiki(wiki, { page: pathIn(wiki, page) })).map((group) => {
      const { rule, cause } = group[0]!;
      const fixes = group.filter(({ fix }) => fix).length;
      return {
        rule,
        cause,
        ...RULES[rule],
        count: group.length,
        fixes,
        findings: group
          .slice(0, each)
          .map((finding) => ({ ...shown(finding), title: findDocument(wiki.db, finding.page)?.title })),
      };
    });
    return { groups };
  },
});

export const preview_fixes = operation({
  description: 'Show the edits that fix_findings would make.',
  schema: selection,
  async run(args, { session: { wiki }, actor }) {
    const workspace = new Workspace(wiki.folder);
    const findings = await fixable(wiki, args);
    await applyFixes(workspace, findings);
    await finishPages(wiki, workspace);
    return { ids: findings.map(({ id }) => id), edits: workspace.toChange({ reason: '', actor }).edits };
  },
});

export const fix_findings = operation({
  description: 'Apply the fixes of some findings, as one change that can be undone.',
  schema: selection,
  writes: true,
  async run(args, { session: { wiki }, actor }) {
    const findings = await fixable(wiki, args);
    const kinds = unique(findings.map(({ rule }) => RULES[rule].title.toLowerCase())).join(', ');
    const header = { reason: `Fix ${plural(findings.length, 'finding')}: ${kinds}`, actor };
    return {
      fixed: findings.length,
      change: await revisePages(wiki, header, (workspace) => applyFixes(workspace, findings)),
    };
  },
});

export const ignore_findings = operation({
  description: 'Stop lint from reporting some findings. Undo brings them back.',
  schema: selection,
  writes: true,
  async run(args, { session: { wiki }, actor }) {
    const findings = await selected(wiki, args);
    if (findings.length === 0) throw new IbidError('not_found', 'None of those findings is left.');
    const change = await wiki.writer.change(
      { reason: `Ignore ${plural(findings.length, 'finding')}`, actor },
      (workspace) => {
        for (const { id } of findings) workspace.events.push({ type: 'ignored', finding: id });
      },
    );
    return { change };
  },
});

export const adversarial_review = operation({
  description:
    'Have the review model look for weak claims on one page, or on each page that changed since its last review.',
  schema: scope,
  writes: true,
  run: ({ page }, { session: { wiki }, actor }) =>
    wiki.jobs.run<ReviewResult>('review', 'Adversarial review', { page: pathIn(wiki, page), actor }),
});

export const audit_faithfulness = operation({
  description:
    'Have the judge read each reworded claim against its quotes. Verdicts are kept, and not asked for twice.',
  schema: scope,
  writes: true,
  run: ({ page }, { session: { wiki }, actor }) =>
    wiki.jobs.run<AuditResult>('audit', 'Faithfulness audit', { page: pathIn(wiki, page), actor }),
});

export const purge = operation({
  description: 'Scrub a secret from pages, extracted text, history, chats and caches. This cannot be undone.',
  schema: z.object({
    text: z.string().optional(),
    finding: z.string().optional().describe('In place of the text: the id of a secret or personal-data finding'),
    dryRun: z.boolean().default(false),
  }),
  writes: true,
  userOnly: true,
  async run({ text, finding, dryRun }, { session: { wiki } }) {
    const secret = finding === undefined ? text : (await selected(wiki, { ids: [finding] }))[0]?.sensitive;
    if (secret === undefined) throw new IbidError('invalid_arguments', 'Give the text, or a finding that holds one.');
    return purgeText(wiki, secret, dryRun);
  },
});
