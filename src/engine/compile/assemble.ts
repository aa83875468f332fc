/** Stage 5: code splices the verified claims into the pages as they are now. */
import { newClaims, recordEvidence } from '../changes/new-claims';
import type { Workspace } from '../changes/workspace';
import { append, groupBy, unique } from '../collections';
import { setAgainst } from '../markdown/callouts';
import type { Evidence } from '../markdown/citations';
import { listOf, setFrontmatter } from '../markdown/frontmatter';
import { addEvidence, addParagraphs, type NewClaim, type NewParagraph } from '../markdown/page-edits';
import { plainText } from '../markdown/plain';
import { findClaim, resolveLink, type StoredClaim } from '../store/queries';
import { checkClaim } from '../trust/check';
import { reconciliations } from '../trust/standing';
import { openWarnings, type Warning } from '../trust/warnings';
import { today, type Wiki } from '../wiki';
import type { Draft, DraftParagraph, Fact, PageDraft, PagePlan, Relation } from './facts';
import { isNestedIn } from './quotations';
import { Linker } from './linker';
import { oppositionEvents } from './opposition';
import { PagePaths } from './page-paths';
import { addSeeAlso } from './see-also';

interface Placed {
  page: string;
  id: string;
  text: string;
}

function evidenceOf(facts: Fact[]): Evidence[] {
  return [...groupBy(facts, ({ reading }) => reading)].flatMap(([reading, own]) =>
    reading.cite(own.map(({ sentence }) => sentence)),
  );
}

export class Assembly {
  private readonly linker: Linker;
  private readonly paths: PagePaths;
  private readonly linked = new Map<string, Set<string>>();
  private readonly placed = new Map<Fact, Placed>();
  /** The lead that each fact was first used in. */
  private readonly leads = new Map<Fact, Placed>();
  private readonly isReconciled: ReturnType<typeof reconciliations>;
  private readonly warnings: { warning: Warning; evidence: Evidence[] }[];

  constructor(
    private readonly wiki: Wiki,
    private readonly workspace: Workspace,
    private readonly model: string | undefined,
  ) {
    this.linker = new Linker(wiki.db);
    this.paths = new PagePaths(wiki.db, workspace);
    this.isReconciled = reconciliations(wiki.db);
    this.warnings = openWarnings(wiki.db).map((warning) => ({
      warning,
      evidence: findClaim(wiki.db, warning.claim)!.evidence,
    }));
  }

  async add(drafts: PageDraft[], sourceOrder: Fact['reading'][]): Promise<void> {
    const withProse = drafts.filter(({ paragraphs }) => paragraphs.length > 0);
    for (const { plan } of withProse) await this.pathOf(plan);
    for (const { plan, paragraphs, replacedLead } of withProse) await this.addProse(plan, paragraphs, replacedLead);

    const relations = drafts.flatMap(({ plan, relations: own }) => own.map((relation) => ({ plan, relation })));
    const position = ({ relation }: { relation: Relation }): number => sourceOrder.indexOf(relation.fact.reading);
    const reinforcements = new Map<string, Map<string, Evidence[]>>();
    const unrelated = new Map<PagePlan, DraftParagraph[]>();
    for (const { plan, relation } of relations.sort((a, b) => position(a) - position(b))) {
      const { fact, kind } = relation;
      const target = await this.targetOf(relation);
      if (!target) append(unrelated, plan, { heading: fact.heading, drafts: [{ facts: [fact] }] });
      else if (kind !== 'same') await this.oppose(target, relation);
      else {
        const additions = reinforcements.get(target.page) ?? new Map<string, Evidence[]>();
        reinforcements.set(
          target.page,
          additions.set(target.id, [...(additions.get(target.id) ?? []), ...evidenceOf([fact])]),
        );
        recordEvidence(this.workspace, 'cited', target.id, evidenceOf([fact]));
        this.placed.set(fact, target);
      }
    }
    for (const [page, additions] of reinforcements)
      await this.workspace.editPage(page, (current) => addEvidence(current, additions));
    for (const [plan, paragraphs] of unrelated) await this.addProse(plan, paragraphs);
    await addSeeAlso(this.workspace, this.paths.byPlan, this.linked);
  }

  private async pathOf(plan: PagePlan): Promise<string> {
    const path = await this.paths.choose(plan);
    for (const name of [plan.title, ...plan.aliases]) this.linker.add(name, path);
    return path;
  }

  private async claimsOf(
    path: string,
    { facts, restatement }: Draft,
    previous?: Draft,
    isLead: boolean = false,
  ): Promise<NewClaim[]> {
    if (!this.linked.has(path)) {
      const { links } = await this.workspace.page(path);
      this.linked.set(
        path,
        new Set([path, ...links.flatMap(({ target }) => resolveLink(this.wiki.db, target, path)?.path ?? [])]),
      );
    }
    const { sentence } = facts[0]!;
    const text = restatement?.text ?? sentence.text;
    const form = restatement ? 'sentence' : sentence.form;
    const markdown = form === 'block' ? text : this.linker.markdownOf(text, this.linked.get(path)!);
    const continues = previous?.facts[0]!.sentence.paragraph === sentence.paragraph;
    const authorship = restatement
      ? { restated: true, context: restatement.context, model: this.model }
      : { restated: false, context: sentence.references.join('; ') || undefined };
    const claims = newClaims(
      this.workspace,
      path,
      { markdown, form, continues, evidence: evidenceOf(facts) },
      authorship,
    );
    this.carryWarning(path, claims[0]!, !!restatement);
    for (const lead of unique(facts.flatMap((fact) => this.leads.get(fact) ?? [])))
      this.workspace.events.push({ type: 'depends', page: lead.page, claim: lead.id, on: [claims[0]!.id] });
    if (isLead) {
      const lead = { page: path, id: claims[0]!.id, text };
      for (const fact of facts) this.leads.set(fact, lead);
    }
    for (const fact of facts)
      if (!this.placed.has(fact)) this.placed.set(fact, { page: path, id: claims[0]!.id, text });
    return claims;
  }

  /** Writing a page afresh gives its claims new ids and words. Only a quotation in a restatement's place sheds a warning. */
  private carryWarning(page: string, { id, markdown, evidence }: NewClaim, isRestated: boolean): void {
    if (this.warnings.length === 0) return;
    const text = plainText(markdown);
    const isShared = (old: Evidence): boolean =>
      evidence.some(
        ({ source, quote }) => source === old.source && (quote.includes(old.quote) || old.quote.includes(quote)),
      );
    const held = this.warnings.find((old) => old.warning.text === text || (isRestated && old.evidence.some(isShared)));
    if (held) this.workspace.events.push({ ...held.warning, type: 'warned', claim: id, page, text });
  }

  private async addProse(plan: PagePlan, paragraphs: DraftParagraph[], replacedLead?: string): Promise<void> {
    const path = await this.pathOf(plan);
    await this.workspace.editPage(path, ({ text, frontmatter }) => {
      const aliases = unique([...listOf(frontmatter.data.aliases), ...plan.aliases]);
      if (text) return plan.aliases.length > 0 ? setFrontmatter(text, { aliases }) : text;
      const created = today(this.wiki);
      return setFrontmatter('', {
        title: plan.title,
        type: plan.type,
        aliases,
        tags: [],
        status: 'draft',
        confidence: 'medium',
        created,
      });
    });
    const { claims: staying } = await this.workspace.page(path);
    const opensPage = staying.length === 0 || (!!replacedLead && staying.every(({ id }) => id !== replacedLead));
    const hasLead = !opensPage || paragraphs.some(({ heading }) => !heading);
    const additions: NewParagraph[] = [];
    for (const [at, { heading, drafts }] of paragraphs.entries()) {
      const claims: NewClaim[] = [];
      let outer: Draft | undefined;
      for (const [index, draft] of drafts.entries()) {
        const isNested = !!outer && isNestedIn(outer, draft);
        if (!isNested) outer = draft;
        const made = await this.claimsOf(path, draft, drafts[index - 1], opensPage && at + index === 0);
        claims.push(...made.map((claim) => ({ ...claim, isNested })));
      }
      additions.push({ heading: hasLead || at > 0 ? heading : '', claims, opensPage: opensPage && at === 0 });
    }
    await this.workspace.editPage(path, (page) => addParagraphs(page, additions));
  }

  /** The claim that a relation points at, unless it has gone or no longer says what was compared. */
  private async targetOf({ known, fact, kind }: Relation): Promise<Placed | undefined> {
    const placedNow = ({ id, page, text }: StoredClaim): Placed => ({
      id,
      text,
      page: findClaim(this.wiki.db, id)?.page ?? page,
    });
    const target = 'fact' in known ? this.placed.get(known.fact) : placedNow(known.claim);
    const claim = target && (await this.workspace.page(target.page)).claims.find(({ id }) => id === target.id);
    if (!claim || ('claim' in known && claim.text !== known.text)) return undefined;
    if (kind !== 'same') {
      const isSettled = this.isReconciled(
        claim.citations.map(({ quote }) => quote),
        [fact.sentence.quote],
      );
      return claim.isBlock || fact.sentence.form === 'block' || isSettled ? undefined : target;
    }
    return claim.text === known.text || checkClaim(claim.text, fact.sentence.text, known.about).ok ? target : undefined;
  }

  private async oppose(target: Placed, relation: Relation): Promise<void> {
    const { fact } = relation;
    const claims = await this.claimsOf(target.page, { facts: [fact] });
    const page = await this.workspace.page(target.page);
    const events = oppositionEvents(this.wiki.db, page, target.id, claims[0]!.id, relation);
    await this.workspace.editPage(target.page, () => setAgainst(page, target.id, claims[0]!));
    if (claims.length > 1)
      await this.workspace.editPage(target.page, (current) =>
        addParagraphs(current, [{ heading: fact.heading, claims: claims.slice(1) }]),
      );
    this.workspace.events.push(...events);
  }
}
