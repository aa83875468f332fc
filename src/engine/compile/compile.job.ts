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
import type { PageDraft } from './facts';
import { dropEmptySections, finishPages } from './finish';
import { linkToNewPages } from './link-back';
import { plan } from './plan';
import { relate } from './relate';
import { factsOf, select, type Selection } from './select';
import { type Steering, steeringOf } from './steering';
import { reanchor } from './subtract';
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

/** What stays the same through a job. */
interface Compile {
  wiki: Wiki;
  input: CompileInput;
  steering: Steering;
  writers: Writers | undefined;
  signal: AbortSignal;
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

/** `onWriting` is called once the writer's calls are queued. */
async function draftPages(
  { wiki: { db }, steering, writers }: Compile,
  selections: Selection[],
  report: Report,
  onWriting: () => void,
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
  const drafts = writePages(db, plans, neighbourhood, writers, onWritten);
  onWriting();
  return drafts;
}

function commit(
  { wiki, input, writers, signal }: Compile,
  selections: Selection[],
  drafts: PageDraft[],
): Promise<string> {
  const { db } = wiki;
  const model = writers?.author.name;
  const sources = selections.map(({ material }) => material.source);
  const names = sources.map(({ path }) => baseName(path));
  const header = {
    reason: `Compile ${names.length > 3 ? plural(names.length, 'source') : names.join(', ')}`,
    actor: input.actor,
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

async function compileWaves(compile: Compile, reportJob: Report): Promise<CompileResult> {
  const { wiki, input, steering, writers } = compile;
  const waves = wavesOf(wiki, input.paths, !!input.afresh);
  const changes: CompileResult['changes'] = {};
  let firstFailure: IbidError | undefined;
  let isDrafting = false;
  const reportOf =
    ({ from, to }: Wave): Report =>
    (label, fraction) =>
      reportJob(label, from + fraction * (to - from));

  const readNextWave = async (): Promise<{ wave: Wave; selections: Selection[] } | undefined> => {
    const { value: wave } = await waves.next();
    if (!wave) return undefined;
    const chunks = sum(wave.materials, ({ unread }) => unread.length);
    let read = 0;
    const onRead = (count: number): void => {
      read += count;
      if (!isDrafting) reportOf(wave)('Reading', (0.3 * read) / (chunks || 1));
    };
    onRead(0);
    const selecting = wave.materials.map((material) => select(material, steering, writers?.author, () => onRead(1)));
    return { wave, selections: await Promise.all(selecting) };
  };

  for (let current = await readNextWave(); current;) {
    const { wave, selections } = current;
    let next: ReturnType<typeof readNextWave> | undefined;
    // A model reads the next wave while this one's last calls and its commit leave it idle.
    const readAhead = (): void => {
      if (writers) void Promise.allSettled([(next = readNextWave())]);
    };
    for (const { path, compiled } of wave.done) changes[path] = compiled!.change;
    firstFailure ??= unreadFailure(selections) ?? changedFailure(wiki.db, selections);
    const usable = selections.filter((each) => isRead(each, input.afresh) && isCurrent(wiki.db, each));
    if (usable.length > 0) {
      isDrafting = true;
      const drafts = await draftPages(compile, usable, reportOf(wave), readAhead);
      reportOf(wave)('Saving', 0.95);
      const change = await commit(compile, usable, drafts);
      for (const { material } of usable) changes[material.source.path] = change;
      isDrafting = false;
    }
    current = await (next ?? readNextWave());
  }
  if (firstFailure) throw firstFailure;
  return { changes };
}

async function writersFor({ models }: Wiki, task: Task, { guidance }: Steering): Promise<Writers | undefined> {
  const author = await models.forRole('compile', task);
  return author && { author, reviewer: await models.forRole('review', task), guidance };
}

/** A source that is compiled already costs nothing. If any part goes unread, the rest is committed and the job fails. */
export function run(wiki: Wiki, input: CompileInput, job: JobContext): Promise<CompileResult> {
  return asTask(wiki, job, 'compile', async (task, report) => {
    const steering = await steeringOf(wiki.folder);
    const writers = input.quoteMode ? undefined : await writersFor(wiki, task, steering);
    return compileWaves({ wiki, input, steering, writers, signal: task.signal }, report);
  });
}
