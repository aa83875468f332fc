import { unique } from '../collections';
import type { Database } from '../store/database';
import { foldCase } from '../text/words';
import { listAnnotations } from './annotations';

export interface Entity {
  name: string;
  /** The page's type, or "named" for a thing that only annotations speak of. */
  type: string;
  page?: string;
  aliases: string[];
  claims: number;
  /** The paths of the annotations that concern it. */
  annotations: string[];
}

/** Whether one name is the other or a part of it, as `src/billing.ts` and `charge` are of `src/billing.ts:charge`. */
export function isSameEntity(a: string, b: string): boolean {
  const [shorter = '', longer = ''] = [a, b].map(foldCase).sort((x, y) => x.length - y.length);
  return [':', '/', '#'].some((mark) => (longer + mark).startsWith(shorter + mark) || longer.endsWith(mark + shorter));
}

const OF_TYPE = `documents d WHERE kind = 'page' AND NOT hidden AND (?1 IS NULL OR coalesce(type, 'other') = ?1)`;

/** The subjects of compiled pages, and then the things that annotations name. */
export function listEntities(
  db: Database,
  { type, limit, offset }: { type?: string; limit: number; offset: number },
): { entities: Entity[]; total: number } {
  const notes = listAnnotations(db);
  const concerning = (list: 'pages' | 'entities', name: string): string[] =>
    notes.filter((note) => note[list].includes(name)).map(({ path }) => path);
  const pageCount = db.value<number>(`SELECT count(*) FROM ${OF_TYPE}`, type)!;
  const pages = db
    .all<{ name: string; type: string; page: string; aliases: string; claims: number }>(
      `SELECT title AS name, coalesce(type, 'other') AS type, path AS page,
         (SELECT json_group_array(name) FROM names WHERE document = d.id AND rank = 3) AS aliases,
         (SELECT count(*) FROM claims WHERE document = d.id) AS claims
       FROM (SELECT id, title, type, path FROM ${OF_TYPE} ORDER BY title COLLATE NOCASE, id LIMIT ?2 OFFSET ?3) d
       ORDER BY title COLLATE NOCASE, id`,
      type,
      limit,
      offset,
    )
    .map((row) => ({
      ...row,
      aliases: JSON.parse(row.aliases) as string[],
      annotations: concerning('pages', row.page),
    }));
  const names = !type || type === 'named' ? unique(notes.flatMap(({ entities }) => entities)).sort() : [];
  const named = names
    .slice(Math.max(0, offset - pageCount))
    .slice(0, limit - pages.length)
    .map((name) => ({ name, type: 'named', aliases: [], claims: 0, annotations: concerning('entities', name) }));
  return { entities: [...pages, ...named], total: pageCount + names.length };
}
