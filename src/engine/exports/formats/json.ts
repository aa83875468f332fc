import { sum } from '../../collections';
import type { CostRecord } from '../../models/ledger';
import { listSources } from '../../store/sources';
import { openDisputes } from '../../trust/standing';
import { citedSources, type ExportFiles, linkedPages, type Snapshot } from '../snapshot';

/** The changes that touched an exported page or a source that one cites, without the text that they replaced. */
function historyOf({ wiki, byPath }: Snapshot, sources: Set<string>): object[] {
  const rows = wiki.db.all<{ id: string; at: string; actor: string; reason: string; undone: number; paths: string }>(
    `SELECT id, at, actor, reason, undone, (SELECT json_group_array(path) FROM (
       SELECT path FROM edits WHERE change = id UNION SELECT source FROM events WHERE change = id AND type = 'kept'
     )) AS paths FROM changes ORDER BY id`,
  );
  return rows.flatMap((row) => {
    const paths = (JSON.parse(row.paths) as string[]).filter((path) => byPath.has(path) || sources.has(path));
    return paths.length > 0 ? { ...row, undone: !!row.undone, paths } : [];
  });
}

/** Of the whole wiki. `dollars` counts the calls whose price is known. */
function costOf({ wiki }: Snapshot): object {
  const records = wiki.records.list<CostRecord>('cost').map(({ at, data }) => ({ at, ...data }));
  return {
    inputTokens: sum(records, ({ inputTokens }) => inputTokens),
    outputTokens: sum(records, ({ outputTokens }) => outputTokens),
    dollars: sum(records, ({ dollars }) => dollars ?? 0),
    unpricedCalls: sum(records, ({ dollars, calls }) => (dollars === null ? calls : 0)),
    records,
  };
}

/** A large wiki's JSON is longer than a string may be, so each list is written an entry at a time, one to a line. */
function blobOf(data: Record<string, unknown>): Blob {
  const fields = Object.entries(data).map(([name, value], index) => {
    const parts = Array.isArray(value)
      ? ['[', ...value.map((entry, at) => `${at ? ',' : ''}\n    ${JSON.stringify(entry)}`), '\n  ]']
      : [JSON.stringify(value)];
    return new Blob([`${index ? ',' : ''}\n  "${name}": `, ...parts]);
  });
  return new Blob(['{', ...fields, '\n}\n']);
}

export async function render(snapshot: Snapshot): Promise<ExportFiles> {
  const { wiki, name, pages } = snapshot;
  await wiki.models.ledger.flush();
  const claims = pages.flatMap((page) => page.claims);
  const ids = new Set(claims.map(({ id }) => id));
  const cited = new Set(citedSources(snapshot));
  const data = {
    format: 1,
    name,
    exported: wiki.now().toISOString(),
    pages: pages.map((page) => {
      const { path, title, kind, type, status, tags, summary, parsed } = page;
      return {
        path,
        title,
        kind,
        type,
        status,
        tags,
        summary,
        links: linkedPages(snapshot, page),
        markdown: parsed.text,
      };
    }),
    claims,
    disputes: openDisputes(wiki.db).filter((dispute) => dispute.claims.some((id) => ids.has(id))),
    sources: listSources(wiki.db)
      .filter(({ path }) => cited.has(path))
      .map(({ path, hash, facts, state }) => ({ path, sha256: hash, state, ...facts })),
    history: historyOf(snapshot, cited),
    cost: costOf(snapshot),
  };
  return new Map([['wiki.json', blobOf(data)]]);
}
