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

/** The subjects of compiled pages, and the things that annotations name. */
export function listEntities(db: Database): Entity[] {
  const notes = listAnnotations(db);
  const pages = db.all<{ name: string; type: string; page: string; aliases: string; claims: number }>(
    `SELECT title AS name, coalesce(type, 'other') AS type, path AS page,
       (SELECT json_group_array(name) FROM names WHERE document = d.id AND rank = 3) AS aliases,
       (SELECT count(*) FROM claims WHERE document = d.id) AS claims
     FROM documents d WHERE kind = 'page' AND NOT hidden ORDER BY title COLLATE NOCASE`,
  );
  const concerning = (list: 'pages' | 'entities', name: string): string[] =>
    notes.filter((note) => note[list].includes(name)).map(({ path }) => path);
  return [
    ...pages.map((row) => ({
      ...row,
      aliases: JSON.parse(row.aliases) as string[],
      annotations: concerning('pages', row.page),
    })),
    ...unique(notes.flatMap(({ entities }) => entities))
      .sort()
      .map((name) => ({
        name,
        type: 'named',
        aliases: [],
        claims: 0,
        annotations: concerning('entities', name),
      })),
  ];
}
