import pLimit from 'p-limit';
import { sum } from '../collections';
import { IbidError } from '../errors';
import type { Database } from '../store/database';
import type { Records } from '../store/records';
import type { SpendingCap } from './settings';

export interface Cost {
  inputTokens: number;
  outputTokens: number;
  /** Null where the price is unknown. */
  dollars: number | null;
}

/** The data of a `cost` record. */
export interface CostRecord extends Cost {
  purpose: string;
  model: string;
  calls: number;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const unpricedTokens = (cost: Cost): number => (cost.dollars === null ? cost.inputTokens + cost.outputTokens : 0);

/** What model calls have cost, and the cap on it. */
export class Ledger {
  private readonly inFlight = new Set<Cost>();
  private readonly flushing = pLimit(1);

  constructor(
    private readonly db: Database,
    private readonly records: Records,
    private readonly now: () => Date,
  ) {}

  /** This browser's spending on this wiki in the last 24 hours. */
  lastDay(): { dollars: number; unpricedTokens: number } {
    return this.db.one(
      `SELECT total(dollars) AS dollars, total(iif(dollars IS NULL, input_tokens + output_tokens, 0)) AS unpricedTokens
       FROM calls WHERE at > ?`,
      new Date(this.now().getTime() - DAY_MS).toISOString(),
    )!;
  }

  /** Holds a call's worst case against the cap, so that parallel calls cannot pass it together. Returns the release. */
  reserve(worstCase: Cost, cap: SpendingCap): () => void {
    const spent = this.lastDay();
    const held = [...this.inFlight, worstCase];
    const overDollars = worstCase.dollars && spent.dollars + sum(held, (cost) => cost.dollars ?? 0) > cap.dollarsPerDay;
    const overTokens =
      worstCase.dollars === null && spent.unpricedTokens + sum(held, unpricedTokens) > cap.tokensPerDay;
    if (overDollars || overTokens) {
      const limit = overDollars ? `$${cap.dollarsPerDay}` : `${cap.tokensPerDay.toLocaleString('en')} tokens`;
      throw new IbidError(
        'spending_cap',
        `The spending cap of ${limit} a day is reached. Raise it in Settings, then retry: no reply is paid for twice.`,
      );
    }
    this.inFlight.add(worstCase);
    return () => this.inFlight.delete(worstCase);
  }

  add(purpose: string, model: string, { inputTokens, outputTokens, dollars }: Cost): void {
    const values = [this.now().toISOString(), purpose, model, inputTokens, outputTokens, dollars];
    this.db.run('INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)', ...values);
  }

  /** Writes the calls made since the last flush to the folder, a record for each purpose and model. */
  flush(): Promise<void> {
    return this.flushing(async () => {
      const totals = this.db.all<CostRecord & { ids: string }>(
        `SELECT purpose, model, count(*) AS calls, sum(input_tokens) AS inputTokens, sum(output_tokens) AS outputTokens,
           sum(dollars) AS dollars, json_group_array(id) AS ids FROM calls WHERE NOT recorded GROUP BY purpose, model`,
      );
      for (const { ids, ...record } of totals) {
        await this.records.add<CostRecord>('cost', record);
        this.db.run('UPDATE calls SET recorded = 1 WHERE id IN (SELECT value FROM json_each(?))', ids);
      }
    });
  }
}
