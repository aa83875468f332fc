import { z } from 'zod';
import { sum } from '../../collections';
import { markStalePages } from '../../revise/staleness.service';
import { revisePages } from '../../revise/finish';
import { unaddedIndexed } from '../../keep/unadded.service';
import { IbidError } from '../../errors';
import { LAYOUT } from '../../folder/layout';
import { configFile, NEW_CONFIG, parseConfig, readConfig, withSetting } from '../../store/config';
import { STATUSES } from '../../store/events';
import { IS_LISTED } from '../../store/queries';
import { listSources } from '../../store/sources';
import { openDisputes } from '../../trust/standing';
import { openWarnings } from '../../trust/warnings';
import { operation } from '../operation';

export const status = operation({
  description: "Count the wiki's pages, sources, claims and disputes.",
  schema: z.object({}),
  run(_args, { session }) {
    const { db } = session.wiki;
    const counts = db.all<{ status: string | null; kind: string; count: number }>(
      `SELECT status, kind, count(*) AS count FROM documents WHERE ${IS_LISTED} GROUP BY status, kind`,
    );
    const byStatus = new Map<string, number>(STATUSES.map((name) => [name, 0]));
    for (const { status: name, count } of counts) if (name) byStatus.set(name, (byStatus.get(name) ?? 0) + count);
    return {
      pages: sum(counts, ({ count }) => count),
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
    await unaddedIndexed(session.wiki);
    await markStalePages(session.wiki);
    await session.wiki.search.vectors.idle();
  },
});

export const get_settings = operation({
  description: "Read the wiki's compile, lint and review settings.",
  schema: z.object({}),
  run: (_args, { session }) => readConfig(session.wiki.folder),
});

const { shape } = configFile;

export const set_settings = operation({
  description: 'Set how much a compile keeps, which new pages are staged, and the limits of review and lint.',
  schema: z.strictObject({
    detail: shape.detail.unwrap().optional(),
    staging: shape.staging.unwrap().optional(),
    adversarial_max_per_page: shape.adversarial_max_per_page.unwrap().optional(),
    adversarial_gate_threshold: shape.adversarial_gate_threshold.unwrap().optional(),
    snapshot_days: shape.snapshot_days.unwrap().optional(),
  }),
  writes: true,
  async run(settings, { session: { wiki }, actor }) {
    const change = await revisePages(wiki, { reason: 'Change settings', actor }, async (workspace) => {
      let toml = (await workspace.text(LAYOUT.config)) ?? NEW_CONFIG;
      for (const [key, value] of Object.entries(settings))
        if (value !== undefined) toml = withSetting(toml, key as keyof typeof settings, value);
      const { adversarial_gate_threshold: threshold, adversarial_max_per_page: most } = parseConfig(toml);
      if (threshold > most)
        throw new IbidError(
          'invalid_arguments',
          `A review gives ${most} warnings at most, so a gate at ${threshold} would never close.`,
        );
      await workspace.setText(LAYOUT.config, toml);
      if (settings.adversarial_gate_threshold !== undefined)
        for (const { page } of openWarnings(wiki.db)) await workspace.touch(page);
    });
    return { change };
  },
});
