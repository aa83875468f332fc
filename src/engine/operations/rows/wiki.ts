import { z } from 'zod';
import { LAYOUT } from '../../folder/layout';
import { configFile, NEW_CONFIG, readConfig, withSetting } from '../../store/config';
import { listSources } from '../../store/sources';
import { openDisputes } from '../../trust/standing';
import { operation } from '../operation';

export const status = operation({
  description: "Count the wiki's pages, sources, claims and disputes.",
  schema: z.object({}),
  run(_args, { session }) {
    const { db } = session.wiki;
    const counts = db.all<{ status: string | null; kind: string; count: number }>(
      `SELECT status, kind, count(*) AS count FROM documents WHERE kind != 'source' AND NOT is_reserved GROUP BY status, kind`,
    );
    const byStatus = new Map(['draft', 'active', 'contradicted', 'stale', 'archived'].map((name) => [name, 0]));
    for (const { status: name, count } of counts) if (name) byStatus.set(name, (byStatus.get(name) ?? 0) + count);
    return {
      pages: counts.reduce((total, { count }) => total + count, 0),
      sources: listSources(db).length,
      claims: db.value<number>('SELECT count(*) FROM claims')!,
      disputes: openDisputes(db).length,
      byStatus: Object.fromEntries(byStatus),
    };
  },
});

export const settle = operation({
  description: 'Wait until the folder is rescanned and no job or indexing is left.',
  schema: z.object({}),
  async run(_args, { session }) {
    const { indexer, jobs, writer } = session.wiki;
    await session.firstScan();
    await jobs.idle();
    await writer.idle();
    await indexer.scan();
  },
});

export const get_settings = operation({
  description: "Read the wiki's purpose and compile settings.",
  schema: z.object({}),
  async run(_args, { session }) {
    const { folder } = session.wiki;
    return { ...(await readConfig(folder)), purpose: (await (await folder.read(LAYOUT.purpose))?.text()) ?? '' };
  },
});

export const set_settings = operation({
  description: "Set the wiki's purpose, or how much of a source a compile keeps.",
  schema: z.object({ purpose: z.string().optional(), detail: configFile.shape.detail.unwrap().optional() }),
  writes: true,
  async run({ purpose, detail }, { session, actor }) {
    const change = await session.wiki.writer.change(
      { reason: purpose === undefined ? 'Change settings' : 'Set the purpose', actor },
      async (workspace) => {
        if (purpose !== undefined) await workspace.setText(LAYOUT.purpose, purpose.trim() ? purpose : null);
        if (detail)
          await workspace.setText(
            LAYOUT.config,
            withSetting((await workspace.text(LAYOUT.config)) ?? NEW_CONFIG, 'detail', detail),
          );
      },
    );
    return { change };
  },
});
