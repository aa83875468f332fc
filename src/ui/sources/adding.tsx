/** From dropped files and addresses to a running compile: one progress view, one estimate and one report. */
import { createSignal } from 'solid-js';
import { type Failure, failureOf, hasCode, isTrouble } from '../../engine/errors';
import type { ArgumentsOf, ResultOf } from '../../engine/operations/table';
import { receive } from '../../engine/sources/inbox';
import { plural } from '../../engine/text/words';
import { openModal } from '../components/modals';
import { askPassword, askUser } from '../components/question-dialog';
import { call } from '../state/engine';
import { shownOnCard } from '../state/job-failures';
import { toast } from '../state/toasts';
import { onMended } from '../state/trouble';
import { beforeClosing } from '../state/wikis';
import { ConsentDialog } from './consent-dialog';

export type Incoming = ArgumentsOf<'keep_source'>;
type Kept = ResultOf<'keep_source'>;

export interface Outcome {
  item: Incoming;
  source?: Kept;
  failure?: Failure;
}

interface Batch {
  name: string;
  done: number;
  total: number;
  cancel: () => void;
}

interface AddOptions {
  /** Show the extracted text first, even if compiling is free. */
  preview?: boolean;
  /** For items of the inbox: called as soon as one is safely in the folder. */
  onKept?: (item: Incoming) => unknown;
}

const [batches, setBatches] = createSignal<Record<string, Batch>>({});
const [reports, setReports] = createSignal<{ outcomes: Outcome[]; options: AddOptions }[]>([]);

export { batches, reports };
export const isAdding = (): boolean => Object.keys(batches()).length > 0;

export function dismissReport(report: ReturnType<typeof reports>[number]): void {
  setReports((shown) => shown.filter((other) => other !== report));
}

function nameOf({ file, path, url, title }: Incoming): string {
  return url ?? file?.name ?? path ?? title ?? '';
}

/** What the user adds to the request, when the engine has a question about it. */
async function answerTo(error: unknown): Promise<Incoming | undefined> {
  if (hasCode(error, 'password_required')) {
    const password = await askPassword(`${error.message} The password is not stored.`);
    return password ? { password } : undefined;
  }
  if (!hasCode(error, 'name_taken')) return undefined;
  const message = `${error.message} Replace it if this is a new version: quotes that survive are kept, and the rest retire.`;
  const reply = await askUser({ title: 'Replace, or keep both?', message, choices: ['Replace', 'Keep both'] });
  return reply && { ifNameTaken: reply.choice === 'Replace' ? 'replace' : 'keep-both' };
}

/** Puts an item in the folder, with the user's answers to whatever the engine asks about it. */
export async function keepSource(item: Incoming): Promise<Kept> {
  try {
    return await call('keep_source', item);
  } catch (error) {
    const answer = await answerTo(error);
    if (!answer) throw error;
    return keepSource({ ...item, ...answer });
  }
}

/** Trouble with storage is no failure of the item's, so it waits until that is mended, or until `stopped`. */
async function keepPatiently(item: Incoming, ticket: string, stopped: AbortSignal): Promise<Outcome> {
  try {
    stopped.throwIfAborted();
    return { item, source: await keepSource({ ...item, ticket }) };
  } catch (error) {
    const failure = failureOf(error);
    if (!isTrouble(failure) || stopped.aborted) return { item, failure };
    const { promise, resolve } = Promise.withResolvers<void>();
    stopped.addEventListener('abort', () => resolve());
    await promise.finally(onMended(resolve));
    return keepPatiently(item, ticket, stopped);
  }
}

/** What a closing wiki has not stored yet goes to the inbox. A path's file is in the folder already. */
async function putInInbox(items: Incoming[]): Promise<void> {
  const arrivals = items.filter(({ path }) => !path).map(({ file, url, title, text }) => ({ file, url, title, text }));
  if (arrivals.length === 0) return;
  await receive(arrivals);
  toast({ message: `Under Sources you will find ${plural(arrivals.length, 'item')} that Ibid had not added yet.` });
}

/** Asks first if the job is large or costs money. The job's own card shows how it ends. */
export async function compileSources(
  paths: string[],
  afresh: boolean = false,
  preview: boolean = false,
): Promise<void> {
  const estimate = await call('estimate', { paths, afresh });
  if (preview || estimate.isLarge || estimate.isPaid) {
    const isGiven = await openModal<true>((close) => <ConsentDialog paths={paths} estimate={estimate} close={close} />);
    if (!isGiven) return;
  }
  await shownOnCard(call('compile', { paths, afresh }));
}

/** An item that fails stops no other. After a cancel, what was kept stays searchable and is not compiled. */
export async function addSources(items: Incoming[], options: AddOptions = {}): Promise<void> {
  const ticket = crypto.randomUUID();
  const outcomes: Outcome[] = [];
  const stopping = new AbortController();
  const cancel = (): void => {
    stopping.abort();
    void call('cancel_keeping', { ticket });
  };
  let isClosing = false;
  const withdraw = beforeClosing(async () => {
    isClosing = true;
    cancel();
    if (!options.onKept) await putInInbox(items.slice(outcomes.length));
  });
  try {
    for (const item of items) {
      if (stopping.signal.aborted) break;
      setBatches((all) => ({
        ...all,
        [ticket]: { name: nameOf(item), done: outcomes.length, total: items.length, cancel },
      }));
      const outcome = await keepPatiently(item, ticket, stopping.signal);
      if (outcome.source) await options.onKept?.(item);
      if (isClosing) return;
      if (outcome.failure?.code !== 'cancelled') outcomes.push(outcome);
    }
  } finally {
    withdraw();
    setBatches(({ [ticket]: _ended, ...others }) => others);
  }
  const isNews = ({ source }: Outcome): boolean =>
    !source || source.state === 'compiled' || !!source.facts.omissions?.length;
  if (outcomes.length > 1 || outcomes.some(isNews)) setReports((shown) => [...shown, { outcomes, options }]);
  const paths = outcomes.flatMap(({ source }) => (source && source.state !== 'compiled' ? source.path : []));
  if (paths.length > 0 && !stopping.signal.aborted) await compileSources([...new Set(paths)], false, options.preview);
}

// Until an item is stored, only this page has it.
window.addEventListener('beforeunload', (event) => isAdding() && event.preventDefault());

// A report's buttons add its files, which belong to the wiki that they were dropped on.
beforeClosing(async () => void setReports([]));
