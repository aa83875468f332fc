import { baseName } from '../../folder/paths';
import { isOutdated, type Source } from '../../store/sources';
import { plural } from '../../text/words';
import type { Fault, RuleName, Scope } from '../finding';

const DAY_MS = 24 * 60 * 60 * 1000;

export function staleness({ path, state }: Source): string {
  return state === 'missing'
    ? `${baseName(path)} is missing from the folder.`
    : `${baseName(path)} has changed since it was compiled.`;
}

/** Their fixes fetch or call a model, so they are jobs and workflows, and no part of a batch. */
export function sourceFaults({ wiki, config, sources }: Scope): Fault[] {
  return [...sources.values()].flatMap((source) => {
    const { path, facts, compiled, keptAt, text } = source;
    const unread = compiled?.chunks.filter((chunk) => chunk.unread).length ?? 0;
    const days = Math.floor((wiki.now().getTime() - (Date.parse(facts.fetched ?? '') || Date.parse(keptAt))) / DAY_MS);
    const messages: [RuleName, string | false][] = [
      ['stale-source', isOutdated(source) && staleness(source)],
      ['unread-source', !compiled && `${baseName(path)} has not been compiled.`],
      [
        'unread-source',
        unread > 0 && `${unread} of ${plural(compiled!.chunks.length, 'part')} of ${baseName(path)} could not be read.`,
      ],
      [
        'old-snapshot',
        !!facts.url && days >= config.snapshot_days && `The snapshot of ${facts.url} is ${plural(days, 'day')} old.`,
      ],
    ];
    return messages.flatMap(([rule, message]) =>
      message ? { rule, page: path, source: path, subject: text, message } : [],
    );
  });
}

export function unreadableFiles({ wiki: { db }, page, within }: Scope): Fault[] {
  const isConflicted = `d.id IN (SELECT document FROM flaws WHERE document = d.id AND rule = 'merge-conflict')`;
  return db.all(
    `SELECT 'unreadable' AS rule, path AS page, '' AS subject, problem AS message FROM unreadable d WHERE ${within}
     UNION ALL SELECT 'unreadable', path, '', 'Its frontmatter cannot be read: ' || problem FROM documents d
       WHERE ${within} AND problem IS NOT NULL AND NOT ${isConflicted}
     UNION ALL SELECT 'merge-conflict', path, '', 'It holds the markers of a merge conflict. Edit it, and keep one side or both.'
       FROM documents d WHERE ${within} AND ${isConflicted}`,
    page,
  );
}
