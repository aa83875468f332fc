/** The resolver's four attempts at a page, in the order in which they are tried. */
import type { Writer } from '../../changes/writer';
import { maxBy, unique } from '../../collections';
import { finishPages } from '../../revise/finish';
import { nearestClaimFinder } from '../../search/nearest-claims';
import type { Database } from '../../store/database';
import { findClaim, findDocument, type StoredClaim } from '../../store/queries';
import { findSource } from '../../store/sources';
import { termsOf } from '../../text/analyser';
import { truncate } from '../../text/words';
import { compareStatements } from '../../trust/compare';
import { setStatus } from '../../trust/lifecycle';
import { openWarnings } from '../../trust/warnings';
import type { Wiki } from '../../wiki';
import { revise } from '../revise';
import { overlay } from '../gate';
import { priceThenCompile } from '../ingest';
import { webTools } from '../web-tools';
import type { Approach, Brief, Call, Step } from '../workflow';
import { type Contradicted, problemsOf, sourcesOf } from './docket';
import { Settlement } from './settle';

const PROMPT = `You resolve contradictions on a wiki page, one at a time. Go by the quotes and by the quality and dates of their sources, never by your own knowledge.`;
const NEAREST = 4;

function troubledClaims(db: Database, target: Contradicted): StoredClaim[] {
  const { disputes, warnings } = problemsOf(db, target);
  return unique([...disputes.flatMap(({ claims }) => claims), ...warnings.map(({ claim }) => claim)]).map((id) =>
    findClaim(db, id)!,
  );
}

/** Lazily, so that each call is chosen on what the calls before it have left. */
function* byEvidence(settlement: Settlement): Generator<Call> {
  for (const { id } of settlement.docket.problems.disputes) {
    const dispute = settlement.docket.problems.disputes.find((open) => open.id === id);
    const call = dispute && settlement.byEvidence(dispute);
    if (call) yield call;
  }
}

function* forEachWarning({ docket }: Settlement, tool: string): Generator<Call> {
  for (const { claim } of docket.problems.warnings) yield { tool, item: docket.numberOf(claim) };
}

/** For a page that is marked although nothing is held against it, as by hand. */
function promotion(step: Step<Contradicted>, { reason }: Settlement): Brief {
  const run = async (): Promise<string> => {
    await revise(step, reason, 'Lint finds no dispute and no warning on this page.', (workspace) =>
      setStatus(
        workspace,
        step.target.page,
        findDocument(step.wiki.db, step.target.page)?.kind === 'page' ? 'auto' : 'active',
        reason,
      ),
    );
    return 'It is promoted.';
  };
  return { tools: { promote: { description: 'promote the page.', run } }, routine: [{ tool: 'promote' }] };
}

function rewrite(step: Step<Contradicted>): Brief {
  const settlement = new Settlement(step);
  if (troubledClaims(step.wiki.db, step.target).length === 0) return promotion(step, settlement);
  function* guesses(): Generator<Call> {
    yield* byEvidence(settlement);
    for (const dispute of settlement.docket.problems.disputes) yield settlement.keepBoth(dispute);
    yield* forEachWarning(settlement, 'quote');
  }
  return settlement.brief({ guesses: guesses() });
}

async function webSearch(step: Step<Contradicted>): Promise<Brief | string> {
  const settlement = new Settlement(step);
  const [first] = troubledClaims(step.wiki.db, step.target);
  if (!first) return 'There is nothing to look up.';
  const tools = await webTools(step, ({ facts }) => `${facts.title} is compiled. Now:\n${settlement.docket.listing()}`);
  if (typeof tools === 'string') return tools;
  // Without its figures, the query favours neither side.
  const words = first.text.replace(/\d[\d,.]*/g, '');
  function* guesses(): Generator<Call> {
    yield {
      tool: 'search_web',
      text: truncate(words.includes(step.target.title) ? words : `${step.target.title} ${words}`, 200),
    };
    yield { tool: 'add_result', item: 1 };
    yield* byEvidence(settlement);
  }
  const opening = 'The sources at hand have not settled this. First search the web and add the most reliable result.';
  return settlement.brief({ opening, tools, guesses: guesses() });
}

/** A fresh compile gives claims new ids. One that comes back in the same words must not shed its warning by that. */
function keepingWarnings(wiki: Wiki, reason: string): Wiki {
  const change: Writer['change'] = (header, build) =>
    wiki.writer.change({ ...header, reason }, async (workspace) => {
      await build(workspace);
      const warnings = openWarnings(wiki.db);
      for (const page of workspace.pages) {
        for (const { id, text } of (await workspace.page(page)).claims) {
          const warning = warnings.find((open) => open.text === text);
          if (!warning || warning.claim === id) continue;
          const { kind, concern, model } = warning;
          workspace.events.push({ type: 'warned', claim: id, page, text, kind, concern, model });
        }
      }
      await finishPages(wiki, workspace);
    });
  return overlay(wiki, { writer: overlay(wiki.writer, { change }) });
}

function forcedReingest(step: Step<Contradicted>): Brief | string {
  const { db } = step.wiki;
  const paths = troubledClaims(db, step.target).flatMap(({ evidence }) => evidence.map(({ source }) => source));
  const sources = unique(paths).flatMap((path) => findSource(db, path) ?? []);
  if (sources.length === 0) return 'It has no source to read again.';
  const { reason } = new Settlement(step);
  const run = async (): Promise<string> => {
    step.explain('Its sources were read again from the start, in case the first reading was at fault.');
    await priceThenCompile({ ...step, wiki: keepingWarnings(step.wiki, reason) }, sources, true);
    return 'The sources are compiled again.';
  };
  return {
    tools: { reingest: { description: 'compile its sources again.', run } },
    routine: [{ tool: 'reingest' }],
  };
}

function crossPage(step: Step<Contradicted>): Brief | string {
  const { db } = step.wiki;
  const settlement = new Settlement(step);
  const troubled = troubledClaims(db, step.target);
  if (troubled.length === 0) return 'There is nothing to compare.';
  const nearest = nearestClaimFinder(db);
  const elsewhere = (claim: StoredClaim): StoredClaim[] =>
    nearest(termsOf(claim.text), NEAREST * 5)
      .filter(({ page }) => page !== step.target.page)
      .slice(0, NEAREST);
  const witnessesOf = (claim: StoredClaim): StoredClaim[] =>
    elsewhere(claim).filter(
      ({ text, evidence }) =>
        compareStatements(claim.text, text)?.relation === 'same' &&
        evidence.some(({ source }) => !claim.evidence.some((own) => own.source === source)),
    );
  function* guesses(): Generator<Call> {
    for (const dispute of settlement.docket.problems.disputes) {
      const sides = settlement.sides(dispute).map((claim) => ({ claim, witnesses: witnessesOf(claim) }));
      const { claim, witnesses } = maxBy(sides, (side) => side.witnesses.length)!;
      if (sides.some((side) => side.witnesses.length < witnesses.length))
        yield settlement.keep(claim, `${witnesses[0]!.pageTitle} says the same, from another source.`);
    }
    for (const dispute of settlement.docket.problems.disputes) yield settlement.keepBoth(dispute);
    yield* forEachWarning(settlement, 'remove');
  }
  const lines = unique(
    troubled
      .slice(0, NEAREST)
      .flatMap(elsewhere)
      .map((claim) => `- ${claim.pageTitle}: ${truncate(claim.text, 240)} (${sourcesOf(db, claim)})`),
  );
  return settlement.brief({ opening: `What other pages say:\n${lines.join('\n') || 'Nothing.'}`, guesses: guesses() });
}

export const STRATEGIES: Approach<Contradicted>[] = [
  { name: 'rewrite', prompt: PROMPT, open: rewrite },
  { name: 'web search', prompt: PROMPT, open: webSearch },
  { name: 'forced re-ingest', open: forcedReingest },
  { name: 'cross-page resolution', prompt: PROMPT, open: crossPage },
];
