/** The tools that settle a page's disputes and warnings. None of them archives a page or dismisses anything. */
import { IbidError } from '../../errors';
import { claimsOnPage, findClaim, type StoredClaim } from '../../store/queries';
import { clipToTokens } from '../../text/tokens';
import { foldSpace, truncate } from '../../text/words';
import { claimDescriber } from '../../trust/describe';
import { type Resolution, resolveDispute } from '../../trust/resolve';
import type { Dispute } from '../../trust/standing';
import { claimTools } from '../claim-tools';
import { revise } from '../revise';
import { pick } from '../items';
import type { Brief, Call, Step, Tool } from '../workflow';
import { type Contradicted, Docket, sourcesOf, withSources } from './docket';

/** By how much one side's confidence must lead for a rule to pick it. Age alone does not give this much. */
const CLEAR_LEAD = 0.15;

export class Settlement {
  readonly docket: Docket;
  /** It goes into history, and into the record of the page's promotion. */
  readonly reason: string;

  constructor(private readonly step: Step<Contradicted>) {
    this.docket = new Docket(step.wiki.db, step.target);
    this.reason = `Resolve ${step.target.title} (strategy: ${step.strategy})`;
  }

  brief(more: Partial<Brief> = {}): Brief {
    const opening = [`Page: ${this.step.target.title}`, this.docket.listing(), more.opening]
      .filter(Boolean)
      .join('\n\n');
    return { ...more, opening, tools: { ...more.tools, ...this.tools() } };
  }

  sides({ claims }: Dispute): StoredClaim[] {
    return claims.map((id) => findClaim(this.step.wiki.db, id)!);
  }

  keep({ id }: StoredClaim, why: string): Call {
    return { tool: 'keep', item: this.docket.numberOf(id), text: why };
  }

  keepBoth({ claims }: Dispute): Call {
    return { tool: 'keep_both', item: this.docket.numberOf(claims[0]) };
  }

  /** The call that keeps the side with clearly better sources, if there is one. */
  byEvidence(dispute: Dispute): Call | undefined {
    const { db, now } = this.step.wiki;
    const describe = claimDescriber(db, now());
    const [ahead, behind] = this.sides(dispute)
      .map((claim) => ({ claim, confidence: describe(claim).confidence }))
      .sort((a, b) => b.confidence - a.confidence);
    const isClear = ahead!.confidence - behind!.confidence >= CLEAR_LEAD * ahead!.confidence;
    return isClear ? this.keep(ahead!.claim, 'Its sources are more, or of higher quality.') : undefined;
  }

  private left(): string {
    return `Approved and written. What is left:\n${this.docket.listing()}`;
  }

  private disputeOver(claim: StoredClaim): { dispute: Dispute; rival: StoredClaim } {
    const dispute = this.docket.problems.disputes.find(({ claims }) => claims.includes(claim.id));
    if (!dispute)
      throw new IbidError('bad_call', 'That statement is in no dispute. For a warning, use rewrite or quote.');
    return { dispute, rival: this.sides(dispute).find(({ id }) => id !== claim.id)! };
  }

  private async resolve({ id }: Dispute, resolution: Resolution, why: string): Promise<string> {
    await revise(this.step, this.reason, why, (workspace) =>
      resolveDispute(this.step.wiki.db, workspace, id, resolution),
    );
    return this.left();
  }

  /** Deleting or rewording one side would end a dispute without a word on the page. */
  private forWarnings(tool: Tool): Tool {
    return {
      description: `for a warning: ${tool.description}`,
      run: (args) => {
        const { id } = pick(this.docket.claims, args.item);
        if (this.docket.problems.warnings.some(({ claim }) => claim === id)) return tool.run(args);
        throw new IbidError('bad_call', 'That statement has no warning. For a dispute, use keep or keep_both.');
      },
    };
  }

  /** Only those that fit the page's problems: a small model does better with fewer. */
  private tools(): Record<string, Tool> {
    const { db } = this.step.wiki;
    const { disputes, warnings } = this.docket.problems;
    const { read_source, ...edits } = claimTools(
      this.step,
      () => this.docket.claims,
      this.reason,
      () => this.left(),
    );
    const forDisputes: Record<string, Tool> = {
      keep: {
        description:
          'for a dispute: keep the side with better evidence, and mark the other. item: the side that is right. text: why.',
        run: ({ item, text }) => {
          const claim = pick(this.docket.claims, item);
          const { dispute, rival } = this.disputeOver(claim);
          const given = truncate(foldSpace(text), 300);
          const why = `Keeps ${withSources(db, claim)}. The other side stays on the page, marked: ${withSources(db, rival)}.`;
          return this.resolve(
            dispute,
            { outcome: 'pick', winner: claim.id, note: this.reason },
            given ? `${why}\nReason given, which is not checked: ${given}` : why,
          );
        },
      },
      keep_both: {
        description: 'for a dispute with no better side: keep both, each attributed to its source. item: either side.',
        run: ({ item }) => {
          const { dispute } = this.disputeOver(pick(this.docket.claims, item));
          const scopes = this.sides(dispute).map((side) => `according to ${sourcesOf(db, side)}`) as [string, string];
          if (scopes[0] === scopes[1])
            throw new IbidError('bad_call', 'One source says both, so attribution settles nothing.');
          const why = 'Both statements stay, each attributed to its source. This does not decide which is true.';
          return this.resolve(dispute, { outcome: 'scope', scopes, note: this.reason }, why);
        },
      },
    };
    return {
      read_page: {
        description: 'read the rest of the page.',
        run: () =>
          clipToTokens(
            claimsOnPage(db, this.step.target.page)
              .map(({ text }) => text)
              .join(' '),
            450,
          ),
      },
      read_source,
      ...(disputes.length > 0 && forDisputes),
      ...(warnings.length > 0 &&
        Object.fromEntries(Object.entries(edits).map(([name, tool]) => [name, this.forWarnings(tool)]))),
    };
  }
}
