/** The compile job: sources in waves, each through select, plan, write and verify to one commit. */
import { sum } from '../collections';
import { IbidError } from '../errors';
import { baseName } from '../folder/paths';
import type { JobContext } from '../jobs/queue';
import { asTask, type Report } from '../lint/model-task';
import type { Task } from '../models/model';
import { findSource } from '../store/sources';
import { plural } from '../text/words';
import type { Wiki } from '../wiki';
import { Assembly } from './assemble';
import { dropEmptySections, finishPages } from './finish';
import { linkToNewPages } from './link-back';
import { type Material, materialOf } from './material';
import { plan } from './plan';
import { relate } from './relate';
import { select } from './select';
import { steeringOf } from './steering';
import { reanchor } from './subtract';
import { writePages, type Writers } from './write';

export interface CompileInput {
  paths: string[];
  actor: string;
  /** Write again what was compiled before, such as with a model after quote mode. */
  afresh?: boolean;
  /** Use no model, even if one is set. */
  quoteMode?: boolean;
}

export interface CompileResult {
  /** The change that compiled each source, by its path. */
  changes: Record<string, string>;
}

/** In chunks. The first wave is small so that pages come early; later ones write a shared page fewer times. */
const FIRST_WAVE = 12;
const LARGEST_WAVE = 60;

async function compileWave(
  wiki: Wiki,
  wave: Material[],
  input: CompileInput,
  writers: Writers | undefined,
  signal: AbortSignal,
  report: Report,
): Promise<{ change?: string; failure?: IbidError }> {
  const { db } = wiki;
  const steering = await steeringOf(wiki.folder);
  const chunks = sum(wave, ({ unread }) => unread.length);
  let read = 0;
  report('Reading', 0);
  const selections = await Promise.all(
    wave.map((material) =>
      select(db, material, steering, writers?.author, () => report('Reading', (0.3 * ++read) / chunks)),
    ),
  );
  const failures = selections.flatMap((selection) => [...selection.failures.values()]);
  const failure =
    failures[0] &&
    new IbidError(
      failures[0].code,
      `${failures.length} of ${plural(chunks, 'part')} could not be read. ${failures[0].message} Retry, or choose a stronger model.`,
    );
  // Writing afresh retires the old claims, which only a complete reading can make up for.
  const usable = wave.filter(
    ({ unread }, index) => selections[index]!.failures.size < (input.afresh ? 1 : Math.max(1, unread.length)),
  );
  if (usable.length === 0) return { failure };

  report('Planning pages', 0.3);
  const facts = usable.flatMap((material) => selections[wave.indexOf(material)]!.facts);
  const plans = await plan(db, facts, steering.pageTypes, writers?.author);
  const readings = usable.map(({ reading }) => reading);
  const leaving = new Set(usable.flatMap((material) => [...material.leaving]));
  const neighbourhood = relate(db, plans, readings, leaving);
  let written = 0;
  report('Writing and checking', 0.4);
  const onWritten = (count: number): void =>
    report('Writing and checking', 0.4 + (0.55 * (written += count)) / facts.length);
  const drafts = await writePages(
    db,
    plans,
    neighbourhood,
    writers && { ...writers, guidance: steering.guidance },
    onWritten,
  );

  report('Saving', 0.95);
  const names = usable.map(({ source }) => baseName(source.path));
  const header = {
    reason: `Compile ${names.length > 3 ? plural(names.length, 'source') : names.join(', ')}`,
    actor: input.actor,
    completes: usable.filter(({ source }) => source.compiled?.text !== source.text).map(({ source }) => source.keptBy),
  };
  const change = await wiki.writer.change(header, async (workspace) => {
    signal.throwIfAborted();
    const model = writers?.author.name;
    for (const material of usable) {
      const { source, reading, chunks: all } = material;
      if (findSource(db, source.path)?.text !== source.text)
        throw new IbidError('source_changed', `${source.path} was removed or replaced during its compile.`);
      await reanchor(db, workspace, material);
      const unread = selections[wave.indexOf(material)]!.failures;
      workspace.events.push({
        type: 'compiled',
        source: source.path,
        text: source.text,
        model,
        chunks: all.map(({ key }) => ({ key, unread: unread.get(key)?.message })),
        fallbacks: sum(drafts, ({ fallbacks }) => fallbacks.filter((fact) => fact.reading === reading).length),
      });
    }
    for (const path of workspace.pages) await dropEmptySections(db, workspace, path);
    await new Assembly(wiki, workspace, model).add(drafts, readings);
    await linkToNewPages(db, workspace);
    await finishPages(wiki, workspace);
  });
  return { change, failure };
}

async function compile(wiki: Wiki, input: CompileInput, task: Task, report: Report): Promise<CompileResult> {
  const result: CompileResult = { changes: {} };
  const waiting = [...input.paths];
  let firstFailure: IbidError | undefined;

  const nextWave = async (size: number): Promise<Material[]> => {
    const wave: Material[] = [];
    while (waiting.length > 0 && sum(wave, ({ unread }) => unread.length) < size) {
      const source = findSource(wiki.db, waiting.shift()!);
      if (!source) continue;
      const isDone = source.compiled?.text === source.text && source.compiled.chunks.every((chunk) => !chunk.unread);
      if (isDone && !input.afresh) result.changes[source.path] = source.compiled!.change;
      else wave.push(await materialOf(wiki, source, !!input.afresh));
    }
    return wave;
  };

  for (let size = FIRST_WAVE; waiting.length > 0; size = Math.min(size * 2, LARGEST_WAVE)) {
    const before = input.paths.length - waiting.length;
    const wave = await nextWave(size);
    if (wave.length === 0) break;
    const share = input.paths.length - waiting.length - before;
    const reportStage: Report = (label, fraction) => report(label, (before + fraction * share) / input.paths.length);
    const author = input.quoteMode ? undefined : await wiki.models.forRole('compile', task);
    const writers = author && { author, reviewer: await wiki.models.forRole('review', task) };
    const { change, failure } = await compileWave(wiki, wave, input, writers, task.signal, reportStage);
    firstFailure ??= failure;
    for (const { source } of wave) if (change) result.changes[source.path] = change;
  }
  if (firstFailure) throw firstFailure;
  return result;
}

/** A source that is compiled already costs nothing. If any part goes unread, the rest is committed and the job fails. */
export function run(wiki: Wiki, input: CompileInput, job: JobContext): Promise<CompileResult> {
  return asTask(wiki, job, 'compile', (task, report) => compile(wiki, input, task, report));
}
