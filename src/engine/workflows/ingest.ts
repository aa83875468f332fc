/** Reading sources inside a workflow. The compile runs on the gated wiki, so its diff is shown like any other. */
import { run as compile } from '../compile/compile.job';
import { estimateCompile } from '../compile/estimate';
import { keepUrl } from '../keep/keep-url';
import type { Source } from '../store/sources';
import { ACTOR, type Step } from './workflow';

/** Stores the page at an address that the user has approved. Another site that it leads to is asked for anew. */
export function keepApproved({ keep, permit, signal }: Step, url: string): Promise<Source> {
  const approveRedirect = (from: string, to: string): Promise<void> =>
    permit({ title: 'Follow this redirect?', detail: `${from} leads on to another site:`, items: [to] });
  return keep((wiki) => keepUrl(wiki, url, { actor: ACTOR, signal, approveRedirect }));
}

export async function compileSources(step: Step, sources: Source[], afresh: boolean = false): Promise<void> {
  await compile(
    step.wiki,
    { paths: sources.map(({ path }) => path), actor: ACTOR, afresh },
    { id: 0, signal: step.signal, report: ({ label }) => step.progress(label) },
  );
}

/** For a compile that the scope's estimate could not include. In quote mode it is free, and nothing is asked. */
export async function priceThenCompile(step: Step, sources: Source[], afresh: boolean = false): Promise<void> {
  const { inputTokens, outputTokens, dollars } = await estimateCompile(step.wiki, sources, afresh);
  const tokens = inputTokens + outputTokens;
  if (tokens > 0) {
    await step.permit({
      title: afresh ? 'Compile these again from the start?' : 'Compile this source?',
      detail: 'No page changes until you approve the diff.',
      items: sources.map(({ path }) => path),
      cost: { tokens, dollars },
    });
  }
  await compileSources(step, sources, afresh);
}
