import { groupBy, unique } from '../../collections';
import { nameKey } from '../../text/names';
import type { Fault, Scope } from '../finding';
import { IS_ARTICLE } from './orphans';

interface Named {
  path: string;
  name: string;
  key: string | null;
}

const NAMES = `SELECT d.path, n.name, n.key FROM documents d JOIN names n ON n.document = d.id
  WHERE n.rank >= 2 AND ${IS_ARTICLE} AND coalesce(d.status, '') != 'archived'`;

/** Pages that share a title or an alias, in any spelling. The one with the shortest path is taken for the original. */
export function duplicatePages({ wiki: { db }, page, within }: Scope): Fault[] {
  const keyOf = ({ key, name }: Named): string => key ?? nameKey(name);
  const own = db.all<Named>(`${NAMES} AND ${within}`, page);
  const namesakes = (named: Named): Named[] =>
    db.all(`${NAMES} AND (n.key = ?1 OR n.link IN (?1, ?2))`, keyOf(named), named.name.toLowerCase());
  const named = page === undefined ? own : [...own, ...own.flatMap(namesakes)];
  return [...groupBy(named, keyOf)].flatMap(([key, group]) => {
    const [original, ...twins] = unique(group.map(({ path }) => path)).sort(
      (a, b) => a.length - b.length || a.localeCompare(b),
    );
    return twins
      .filter((twin) => key && (page === undefined || page === twin || page === original))
      .map((twin): Fault => ({
        rule: 'duplicate-page',
        page: twin,
        subject: original!,
        target: original,
        cause: `Pages called “${group[0]!.name}”`,
        message: `${original} is also called “${group[0]!.name}”.`,
      }));
  });
}
