/** The compile job: sources in waves, each through select, plan, write and verify to one commit. */
import { sum } from '../collections';
import { IbidError } from '../errors';
import { baseName } from '../folder/paths';
import type { JobContext } from '../jobs/queue';
import { asTask, type Report } from '../lint/model-task';
import type { Task } from '../models/model';
import type { Database } from '../store/database';
import { findSource } from '../store/sources';
import { plural } from '../text/words';
import type { Wiki } from '../wiki';
import { Assembly } from './assemble';
import { draftsFrom, type PageDraft } from './facts';
import { dropEmptySections, finishPages } from '../revise/finish';
import { linkToNewPages } from './link-back';
import { reanchor } from './material';
import { plan } from './plan';
import { relate } from './relate';
import { factsOf, select, type Selection } from './select';
import { type Steering, steeringOf } from './steering';
import { type Wave, wavesOf } from './waves';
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

/** A wave that has been read. The user's settings are taken afresh for each. */
interface ReadWave extends Wave {
  steering: Steering;
  writers: Writers | undefined;
  selections: Selection[];
}

const isCurrent = (db: Database, { material: { source } }: Selection): boolean =>
  findSource(db, source.path)?.text === source.text;

function changedFailure(db: Database, selections: Selection[]): IbidError | undefined {
  const path = selections.find((selection) => !isCurrent(db, selection))?.material.source.path;
  return path ? new IbidError('source_changed', `${path} was removed or replaced during its compile.`) : undefined;
}

function unreadFailure(selections: Selection[]): IbidError | undefined {
  const failures = selections.flatMap((selection) => [...selection.failures.values()]);
  const parts = plural(
    sum(selections, ({ material }) => material.unread.length),
    'part',
  );
  const advice = 'Retry, or choose a stronger model.';
  const [first] = failures;
  return (
    first && new IbidError(first.code, `${failures.length} of ${parts} could not be read. ${first.message} ${advice}`)
  );
}

/** Writing afresh retires the old claims, which only a complete reading can make up for. */
function isRead({ material, failures }: Selection, afresh?: boolean): boolean {
  return failures.size < (afresh ? 1 : Math.max(1, material.unread.length));
}

async function draftPages(
  db: Database,
  { selections, steering, writers }: ReadWave,
  report: Report,
  onSlack: () => void,
): Promise<PageDraft[]> {
  report('Planning pages', 0.3);
  const facts = selections.flatMap((selection) => factsOf(db, selection));
  const plans = await plan(db, facts, steering.pageTypes, writers?.author);
  const readings = selections.map(({ material }) => material.reading);
  const leaving = new Set(selections.flatMap(({ material }) => [...material.leaving]));
  const neighbourhood = relate(db, plans, readings, leaving);
  let written = 0;
  const onWritten = (count: number): void =>
    report('Writing and checking', 0.4 + (0.55 * (written += count)) / (facts.length || 1));
  onWritten(0);
  return writePages(db, plans, neighbourhood, writers, { onWritten, onSlack });
}

function commit(
  wiki: Wiki,
  actor: string,
  { selections, writers }: ReadWave,
  drafts: PageDraft[],
  signal: AbortSignal,
): Promise<string> {
  const { db } = wiki;
  const model = writers?.author.name;
  const sources = selections.map(({ material }) => material.source);
  const names = sources.map(({ path }) => baseName(path));
  const header = {
    reason: `Compile ${names.length > 3 ? plural(names.length, 'source') : names.join(', ')}`,
    actor,
    completes: sources.filter(({ compiled, text }) => compiled?.text !== text).map(({ keptBy }) => keptBy),
  };
  return wiki.writer.change(header, async (workspace) => {
    signal.throwIfAborted();
    const changed = changedFailure(db, selections);
    if (changed) throw changed;
    for (const { material, failures } of selections) {
      const { source, reading, chunks } = material;
      await reanchor(db, workspace, material);
      workspace.events.push({
        type: 'compiled',
        source: source.path,
        text: source.text,
        model,
        chunks: chunks.map(({ key }) => ({ key, unread: failures.get(key)?.message })),
        fallbacks: sum(drafts, ({ fallbacks }) => fallbacks.filter((fact) => fact.reading === reading).length),
      });
    }
    for (const path of workspace.pages) await dropEmptySections(db, workspace, path);
    const readings = selections.map(({ material }) => material.reading);
    await new Assembly(wiki, workspace, model).add(drafts, readings);
    await linkToNewPages(db, workspace);
    await finishPages(wiki, workspace);
  });
}

async function readWave(wiki: Wiki, wave: Wave, task: Task, quoteMode: boolean, report: Report): Promise<ReadWave> {
  const steering = await steeringOf(wiki.folder);
  const author = quoteMode ? undefined : await wiki.models.forRole('compile', task);
  const writers = author && {
    author,
    reviewer: await wiki.models.forRole('review', task),
    guidance: steering.guidance,
  };
  const chunks = sum(wave.materials, ({ unread }) => unread.length);
  let read = 0;
  const onRead = (): void => report('Reading', (0.3 * ++read) / chunks);
  report('Reading', 0);
  const selections = await Promise.all(wave.materials.map((material) => select(material, steering, author, onRead)));
  return { ...wave, steering, writers, selections };
}

async function compile(wiki: Wiki, input: CompileInput, task: Task, reportJob: Report): Promise<CompileResult> {
  const { db } = wiki;
  const waves = wavesOf(wiki, input.paths, !!input.afresh);
  const changes: CompileResult['changes'] = {};
  let firstFailure: IbidError | undefined;
  let finished = 0;
  /** A wave that is read ahead stays silent until its turn. */
  const reportOf =
    ({ from, to }: Wave): Report =>
    (label, fraction) => {
      if (from === finished) reportJob(label, from + fraction * (to - from));
    };
  const readNext = async (): Promise<ReadWave | undefined> => {
    const { value: wave } = await waves.next();
    return wave && readWave(wiki, wave, task, !!input.quoteMode, reportOf(wave));
  };
  /** Takes note of the sources that were removed or replaced meanwhile, and leaves them out. */
  const withCurrent = (wave: ReadWave): ReadWave => {
    firstFailure ??= changedFailure(db, wave.selections);
    return { ...wave, selections: wave.selections.filter((selection) => isCurrent(db, selection)) };
  };

  for (let wave = await readNext(); wave;) {
    let next: Promise<ReadWave | undefined> | undefined;
    const readAhead = (): void => void Promise.allSettled([(next = readNext())]);
    for (const { path, compiled } of wave.done) changes[path] = compiled!.change;
    firstFailure ??= unreadFailure(wave.selections);
    const read = withCurrent({ ...wave, selections: wave.selections.filter((each) => isRead(each, input.afresh)) });
    const drafts = await draftPages(db, read, reportOf(wave), readAhead);
    const written = withCurrent(read);
    if (written.selections.length > 0) {
      reportOf(wave)('Saving', 0.95);
      const readings = new Set(written.selections.map(({ material }) => material.reading));
      const change = await commit(wiki, input.actor, written, draftsFrom(readings, drafts), task.signal);
      for (const { source } of readings) changes[source.path] = change;
    }
    finished = wave.to;
    wave = await (next ?? readNext());
  }
  if (firstFailure) throw firstFailure;
  return { changes };
}

/** A source that is compiled already costs nothing. If any part goes unread, the rest is committed and the job fails. */
export function run(wiki: Wiki, input: CompileInput, job: JobContext): Promise<CompileResult> {
  return asTask(wiki, job, 'compile', (task, report) => compile(wiki, input, task, report));
}
