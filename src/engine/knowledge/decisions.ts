/** Finds decision records: Ibid's own, and MADR and Nygard-style ones anywhere in the folder. */
import { IbidError } from '../errors';
import { stemOf } from '../folder/paths';
import { listOf, textOf } from '../markdown/frontmatter';
import { linksIn } from '../markdown/links';
import { plainText } from '../markdown/plain';
import type { Database } from '../store/database';
import { findClaim, resolveLink } from '../store/queries';
import { standingOf, type Standing } from '../trust/standing';
import { type NotePassage, passagesOfNote, textUnder } from './notes';

export const DECISIONS = 'wiki/decisions';
export const DECISION_STATUSES = ['proposed', 'accepted', 'deprecated', 'superseded'] as const;

export const HEADINGS = {
  status: /^status:?$/i,
  context: /^context\b|^problem statement/i,
  decision: /^decisions?( outcome)?:?$/i,
  consequences: /^(positive |negative )?consequences:?$/i,
};

/** A claim that a decision rests on. */
export interface Ground {
  claim: string;
  page?: string;
  text?: string;
  problem?: 'disputed' | 'superseded' | 'gone';
}

export interface Decision {
  id: number;
  path: string;
  title: string;
  /** One of DECISION_STATUSES, another record's own word such as "rejected", or "unspecified". */
  status: string;
  date?: string;
  context: string;
  decision: string;
  consequences: string;
  supersedes: string[];
  supersededBy: string[];
  restsOn: Ground[];
  /** Whether a claim that it rests on no longer stands. */
  flagged: boolean;
}

interface Candidate {
  id: number;
  path: string;
  title: string;
  type: string | null;
  frontmatter: string;
}

const TEMPLATE_NAME = /^(\d+[-_])?(m?adr[-_])?template([-_](bare|minimal|short|full))*$/i;
const PLACEHOLDER = /^(\{.*\}|\[.*\])$/;

function isRecord({ path, title, type }: Candidate, passages: NotePassage[]): boolean {
  if (TEMPLATE_NAME.test(stemOf(path))) return false;
  if (type === 'decision') return true;
  return !PLACEHOLDER.test(title) && passages.some(({ section }) => HEADINGS.context.test(section));
}

/** The lines that may state a status, a date or a successor: those of the Status section, and above the first one. */
function headerLines({ title }: Candidate, passages: NotePassage[]): string[] {
  const firstSection = passages.findIndex(({ section }) => section !== title && HEADINGS.context.test(section));
  return passages
    .filter(({ section }, index) => index < firstSection || section === title || HEADINGS.status.test(section))
    .flatMap(({ markdown }) => markdown.split('\n'));
}

function statusOf(stated: string | undefined): string {
  const words = plainText(stated ?? '').toLowerCase();
  const known = /^\W*(proposed|accepted|deprecated|rejected|super[sc]eded)\b/.exec(words)?.[1];
  return known?.replace('ced', 'sed') ?? (words.replace(/\.$/, '').slice(0, 40) || 'unspecified');
}

function groundOf(db: Database, id: string, { disputed, superseded }: Standing): Ground {
  const claim = findClaim(db, id);
  if (!claim) return { claim: id, problem: 'gone' };
  const problem = disputed.has(id) ? 'disputed' : superseded.has(id) ? 'superseded' : undefined;
  return { claim: id, page: claim.page, text: claim.text, problem };
}

function describe(db: Database, candidate: Candidate, passages: NotePassage[], standing: Standing): Decision {
  const { id, path, title } = candidate;
  const frontmatter = JSON.parse(candidate.frontmatter) as Record<string, unknown>;
  const lines = [...headerLines(candidate, passages), textOf(frontmatter.status) ?? ''];
  const field = (name: string): string | undefined =>
    textOf(frontmatter[name]) ??
    lines.map((line) => new RegExp(`^${name}: *(.+)`, 'i').exec(plainText(line))?.[1]).find(Boolean);
  const linkedAfter = (words: RegExp): string[] =>
    lines
      .filter((line) => words.test(plainText(line)))
      .flatMap((line) => linksIn(path, line, { start: 0, end: line.length }))
      .flatMap(({ target }) => resolveLink(db, target, path)?.path ?? []);
  const restsOn = listOf(frontmatter.rests_on).map((claim) => groundOf(db, claim, standing));
  return {
    id,
    path,
    title,
    status: statusOf(field('status') ?? textUnder(passages, HEADINGS.status).split('\n')[0]),
    date: field('date'),
    context: textUnder(passages, HEADINGS.context),
    decision: textUnder(passages, HEADINGS.decision),
    consequences: textUnder(passages, HEADINGS.consequences),
    supersedes: linkedAfter(/^super[sc]edes\b/i),
    supersededBy: linkedAfter(/^(status: *)?super[sc]eded by\b/i),
    restsOn,
    flagged: restsOn.some(({ problem }) => problem),
  };
}

/** In the order of their paths, which is that of their numbers. With `only`, the one at that path. */
export function listDecisions(db: Database, only?: string): Decision[] {
  const candidates = db.all<Candidate>(
    `SELECT id, path, title, type, frontmatter FROM documents WHERE NOT hidden AND NOT is_reserved AND id IN (
       SELECT id FROM documents WHERE type = 'decision' AND kind = 'note'
       UNION SELECT document FROM passages WHERE section LIKE 'decision%'
         AND lower(rtrim(section, ':')) IN ('decision', 'decision outcome')
     ) AND path = coalesce(?, path) ORDER BY path`,
    only,
  );
  if (candidates.length === 0) return [];
  const standing = standingOf(db);
  return candidates.flatMap((candidate) => {
    const passages = passagesOfNote(db, candidate.id);
    return isRecord(candidate, passages) ? describe(db, candidate, passages, standing) : [];
  });
}

/** By path, file name or title. */
export function decisionNamed(db: Database, name: string): Decision {
  const path = resolveLink(db, name)?.path;
  const found = listDecisions(db).find((decision) => decision.path === path || decision.title === name);
  if (!found) throw new IbidError('not_found', `There is no decision record “${name}”.`);
  return found;
}
