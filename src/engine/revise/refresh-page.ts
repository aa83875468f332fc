/** Brings one page's callouts and frontmatter into line with what is known of its claims. */
import type { Workspace } from '../changes/workspace';
import { groupBy, sum, unique } from '../collections';
import { isFaulty } from '../lint/draft';
import { arrangeCallouts, type Callout, type CalloutKind, withoutScope } from '../markdown/callouts';
import { listOf, setFrontmatter } from '../markdown/frontmatter';
import { type Claim, type Page, parsePage } from '../markdown/page';
import { frameLinesOf } from '../store/authorship';
import type { Config } from '../store/config';
import type { WikiEvent } from '../store/events';
import { findClaim, pagesOfClaims } from '../store/queries';
import { isOutdated, type Source, sourceFinder } from '../store/sources';
import { levelOf } from '../trust/confidence';
import { type Scales, weigher } from '../trust/describe';
import { BY_HAND, type Condition, derivedStatus, keeperOfStatus, statusOn } from '../trust/lifecycle';
import { isStaged } from '../trust/move-page';
import { conflictsOf, type Standing, standingFrom } from '../trust/standing';
import { latestWarnings, type Warning, warningsOn } from '../trust/warnings';
import { today, type Wiki } from '../wiki';

const sourcesOf = ({ claims }: Page): string[] =>
  unique(claims.flatMap(({ citations }) => citations.map(({ source }) => source)));
const bodyOf = ({ text, frontmatter }: Page): string => text.slice(frontmatter.end);

/** Entries that are not of Ibid's shape, such as another tool's, stay. */
function warningEntries(listed: unknown, warnings: Warning[]): unknown {
  if (listed !== undefined && !Array.isArray(listed)) return listed;
  const isIbids = (entry: { claim?: unknown; kind?: unknown } | null): boolean =>
    !!entry?.kind && /^[a-z0-9]{6}$/.test(String(entry.claim));
  const others = (listed ?? []).filter((entry) => !isIbids(entry));
  const entries = [...others, ...warnings.map(({ claim, kind, concern }) => ({ claim, kind, concern }))];
  return entries.length > 0 || listed?.length === 0 ? entries : undefined;
}

export class PageRefresher {
  private readonly inConflict: Set<string>;
  /** The claims that the change has written, and the scope notes of those that it has retired. */
  private readonly written: Set<string>;
  private readonly strayScopes: [id: string, scope: string][];
  /** The change's transitions and warnings, by the path that their page had when finishing began. */
  private readonly verdicts: Map<string, WikiEvent<'status' | 'warned'>[]>;
  private readonly scales: Scales;
  private readonly weigh: ReturnType<typeof weigher>;

  /** `claims` are those of the workspace's pages, which the cache does not know yet. */
  constructor(
    private readonly wiki: Wiki,
    private readonly workspace: Workspace,
    private readonly config: Config,
    claims: Map<string, Claim>,
  ) {
    const { db } = wiki;
    const edited = new Set([...workspace.pages, ...workspace.deleted, ...workspace.movedPages.keys()]);
    const claimAt: Scales['claimAt'] = (id) => {
      const claim = claims.get(id);
      if (claim) return { id, text: claim.text, evidence: claim.citations };
      const stored = findClaim(db, id);
      return stored && !edited.has(stored.page) ? stored : undefined;
    };
    const stored = sourceFinder(db);
    const compiled = new Set(workspace.events.flatMap((event) => (event.type === 'compiled' ? event.source : [])));
    const rated = workspace.events.find((event) => event.type === 'rated');
    const sourceAt = (path: string): Source | undefined => {
      const source = stored(path);
      if (source?.state === 'uncompiled' && compiled.has(path)) source.state = 'compiled';
      if (source && rated?.source === path) source.facts.tier = rated.tier;
      return source;
    };
    const conflicts = conflictsOf(db, workspace);
    this.inConflict = new Set(conflicts.flatMap(({ claim, rival }) => [claim, rival]));
    const homes = pagesOfClaims(db, [...this.inConflict]);
    const exists = (id: string): boolean => claims.has(id) || (homes.has(id) && !edited.has(homes.get(id)!));
    const standing = standingFrom(conflicts, exists);
    const claimsOf = (type: 'written' | 'uncited'): Set<string> =>
      new Set(workspace.events.flatMap((event) => (event.type === type ? event.claim : [])));
    const retired = claimsOf('uncited');
    this.written = claimsOf('written');
    this.strayScopes = [...standingFrom(conflicts, () => true).scopes].filter(([id]) => retired.has(id) && !exists(id));
    this.verdicts = groupBy(
      workspace.events.filter((event) => event.type === 'status' || event.type === 'warned'),
      ({ page }) => page,
    );
    this.scales = { standing, warnings: latestWarnings(db, workspace), sourceAt, claimAt };
    this.weigh = weigher(db, wiki.now(), this.scales);
  }

  async arrange(path: string): Promise<void> {
    const { disputed, overruled, superseded }: Standing = this.scales.standing;
    const kindOf = ({ id }: Claim, callout: Callout): CalloutKind | undefined => {
      if (disputed.has(id)) return 'dispute';
      if (superseded.has(id)) return overruled.has(id) ? 'overruled' : 'superseded';
      // A callout that history knows nothing of, as in a folder copied without it, stays while it makes sense.
      const isKnown = this.inConflict.has(id);
      return isKnown || (callout.kind === 'dispute' && callout.claims.length < 2) ? undefined : callout.kind;
    };
    await this.workspace.editPage(path, (page) => arrangeCallouts(page, kindOf));
    await this.dropStrayScopes(path);
  }

  private async dropStrayScopes(path: string): Promise<void> {
    const { workspace } = this;
    for (const [id, scope] of this.strayScopes) {
      const before = parsePage(path, workspace.originalText(path) ?? '');
      await workspace.editPage(path, (page) => withoutScope(page, before, id, scope));
    }
  }

  /** Whether a new page should wait for review where only doubtful ones do. */
  isDoubtful(page: Page): boolean {
    const { disputes, isFaulty: hasFault } = this.conditionOf(page, 0);
    return disputes > 0 || hasFault || page.claims.length < 2 || levelOf(this.confidenceOf(page)) === 'low';
  }

  /** `why` goes before the reason of a transition. */
  async refresh(path: string, why?: string): Promise<void> {
    const { wiki, workspace } = this;
    const page = await workspace.page(path);
    const origin = workspace.originOf(path);
    const before = parsePage(origin, workspace.originalText(origin) ?? '');
    if (page.frontmatter.error || page.claims.length + before.claims.length === 0) return;
    const { data, end } = page.frontmatter;
    const frame = frameLinesOf(wiki.db, origin);
    const isIbids = (key: string): boolean =>
      !before.text || frame.has(new RegExp(`^${key}:.*`, 'm').exec(page.text.slice(0, end))?.[0] ?? '');

    const warnings = warningsOn(page.claims, this.scales.warnings);
    const threshold = this.config.adversarial_gate_threshold;
    const isOverThreshold = threshold > 0 && warnings.length >= threshold;
    // Only a review closes the gate, so that a person who opens it by hand is not overruled by the next edit.
    const isReviewed = this.verdictsOn(path).some(({ type }) => type === 'warned');
    const isGated = isOverThreshold && (isReviewed || data.withheld === true);
    const status = this.transition(page, before, this.conditionOf(page, isGated ? warnings.length : 0), why);

    const cited = sourcesOf(page);
    const dropped = sourcesOf(before).filter((source) => !cited.includes(source));
    const isPlainList =
      data.sources === undefined ||
      (Array.isArray(data.sources) && data.sources.every((source) => typeof source === 'string'));
    const isRewritten = bodyOf(page) !== bodyOf(before);
    const values = {
      ...(status && { status }),
      ...(isIbids('confidence') && { confidence: levelOf(this.confidenceOf(page)) }),
      ...(isRewritten && { updated: today(wiki) }),
      ...(isRewritten &&
        isPlainList && {
          sources: unique([...listOf(data.sources).filter((source) => !dropped.includes(source)), ...cited]),
        }),
      ...((isGated || isIbids('withheld')) && { withheld: isGated || undefined }),
      lint_warnings: warningEntries(data.lint_warnings, warnings),
    };
    await workspace.editPage(path, ({ text }) => setFrontmatter(text, values));
  }

  private verdictsOn(path: string): WikiEvent<'status' | 'warned'>[] {
    const paths = unique([this.workspace.originOf(path), path]);
    return paths.flatMap((each) => this.verdicts.get(each) ?? []).filter(({ page }) => page === path);
  }

  private confidenceOf({ claims }: Page): number {
    const total = sum(claims, ({ id, text, citations }) => this.weigh({ id, text, evidence: citations }).confidence);
    return total / (claims.length || 1);
  }

  private conditionOf(page: Page, gatedBy: number): Condition {
    const ids = new Set(page.claims.map(({ id }) => id));
    return {
      disputes: this.scales.standing.disputes.filter(({ claims }) => claims.some((id) => ids.has(id))).length,
      gatedBy,
      outdated: sourcesOf(page).filter((path) => {
        const source = this.scales.sourceAt(path);
        return source && isOutdated(source);
      }),
      isStaged: isStaged(page.path),
      isFaulty: statusOn(page) === 'draft' && isFaulty(this.wiki.db, page, this.written),
    };
  }

  /** Records the page's transition, if it makes one, and returns the status that Ibid is to write. */
  private transition(page: Page, before: Page, condition: Condition, why?: string): string | undefined {
    const { events } = this.workspace;
    const from = statusOn(page);
    const { status: to, reason } = derivedStatus(from, condition);
    const setNow = this.verdictsOn(page.path).filter((event) => event.type === 'status');
    const isSetNow = setNow.length > 0;
    // An undo may have put back an earlier status, and that is nobody's edit.
    const held = this.workspace.undone ? statusOn(before) : from;
    const keeper = keeperOfStatus(this.wiki.db, isSetNow ? page.path : before.path, held, setNow);
    const isNew = !before.text;
    if (keeper === 'ibid' || (isNew && !isSetNow)) {
      if (from !== to || (isNew && !isSetNow))
        events.push({ type: 'status', page: page.path, from, to, reason: why ? `${why} ${reason}` : reason });
      return to;
    }
    // A person who sets the status that the page would have anyway has pinned nothing.
    const chosen = setNow.at(-1);
    if (chosen && from === to) chosen.pinned = false;
    if (keeper === 'hand' && from && from === held)
      events.push({ type: 'status', page: page.path, to: from, reason: BY_HAND, pinned: from !== to });
    return undefined;
  }
}
