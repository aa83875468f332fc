/** The context builder with all that can narrow it: vectors, the wiki's purpose, and the branches of `ROUTING.md`. */
import { unique } from '../collections';
import type { Folder } from '../folder/folder';
import type { Database } from '../store/database';
import { shareIn, termsOf } from '../text/analyser';
import { candidatesFor, type ContextItem } from './context';
import { partsOf } from './goals';
import { type Branches, readBranches } from './routing';
import type { Search } from './search';
import { best, clauseOf, queryTerms, rank, scoreRows } from './terms';

export interface Searchable {
  folder: Folder;
  db: Database;
  search?: Search;
}

/** Pages of other branches are ranked down and not left out, since the choice of branch can be wrong. */
const OTHER_BRANCH = 0.5;
const PURPOSE_BONUS = 0.15;

export function purposeOf(db: Database): string {
  const sql = `SELECT p.text FROM documents d JOIN passages p ON p.document = d.id
               WHERE d.path IN ('wiki/purpose.md', 'purpose.md') ORDER BY p.row LIMIT 3`;
  return db.column<string>(sql).join('\n');
}

/** The branches that the goal names, or else those of its two best pages. */
function branchesFor(db: Database, branches: Branches, goal: string): number[][] {
  const terms = termsOf(goal);
  const named = [...branches].filter(([name]) => shareIn(termsOf(name), terms) > 0.5);
  if (named.length > 0) return named.map(([, members]) => members);
  const leading = rank(db, 'document', queryTerms(goal), 2);
  return [...branches.values()].filter((members) => leading.some(({ row }) => members.includes(row)));
}

function weigher(db: Database, branches: Branches, goal: string): (document: number) => number {
  const chosen = new Set(branches.size > 0 ? branchesFor(db, branches, goal).flat() : []);
  const routed = new Set(chosen.size > 0 ? [...branches.values()].flat() : []);
  const clauses = queryTerms(purposeOf(db)).map((term) => clauseOf(db, ['document'], [term]));
  const fit = scoreRows(db, 'document', clauses);
  const bestFit = best(fit, 2).at(-1)?.score ?? 1;
  return (document) =>
    (routed.has(document) && !chosen.has(document) ? OTHER_BRANCH : 1) *
    (1 + PURPOSE_BONUS * Math.min(1, (fit[document] ?? 0) / bestFit));
}

/** Everything that bears on the goal, best first, for `fitToBudget`. */
export async function gatherCandidates({ folder, db, search }: Searchable, goal: string): Promise<ContextItem[]> {
  const parts = unique([goal, ...partsOf(goal)]);
  const vectors = await Promise.all(parts.map(async (part) => search?.vectors.ofQuery(part)));
  const branches = await readBranches(folder, db);
  return candidatesFor(db, goal, (part) => {
    const vector = vectors[parts.indexOf(part)];
    return {
      similarities: vector && search?.vectors.table.similarities(vector),
      weightOf: weigher(db, branches, part),
    };
  });
}
