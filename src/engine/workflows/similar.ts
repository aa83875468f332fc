import type { Database } from '../store/database';
import { nameKey } from '../text/names';

const pairsOf = (key: string): Set<string> => new Set(Array.from(` ${key}`, (_, at) => ` ${key} `.slice(at, at + 2)));

/** The pages whose file name, title or alias is spelt most like `name`, from 0 to 1 by shared pairs of letters. */
export function pagesSpeltLike(db: Database, name: string, limit: number): { path: string; likeness: number }[] {
  const wanted = pairsOf(nameKey(name));
  const best = new Map<string, number>();
  const names = db.all<{ name: string; path: string }>(
    `SELECT n.name, d.path FROM names n JOIN documents d ON d.id = n.document
     WHERE n.rank > 0 AND d.kind != 'source' AND NOT d.is_reserved AND NOT d.hidden`,
  );
  for (const row of names) {
    const own = pairsOf(nameKey(row.name.replace(/\.md$/i, '')));
    const likeness = (2 * [...own].filter((pair) => wanted.has(pair)).length) / (own.size + wanted.size);
    if (likeness > (best.get(row.path) ?? 0)) best.set(row.path, likeness);
  }
  return [...best]
    .map(([path, likeness]) => ({ path, likeness }))
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, limit);
}
