/** From dropped files to a running compile, with the questions that may come up on the way. */
import { createSignal } from 'solid-js';
import { hasCode } from '../../engine/errors';
import type { ArgumentsOf, ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { call } from './engine';
import { costText } from './format';
import { askUser } from './questions';
import { showFailure, toast } from './toasts';

type Incoming = ArgumentsOf<'keep_source'>;

const [reading, setReading] = createSignal<string>();

/** The name of the file whose text is being extracted. */
export { reading };

async function keep(incoming: Incoming): Promise<ResultOf<'keep_source'> | undefined> {
  try {
    return await call('keep_source', incoming);
  } catch (error) {
    if (hasCode(error, 'password_required')) {
      const field = { label: 'Password', type: 'password' } as const;
      const reply = await askUser({
        title: 'Password needed',
        message: `${error.message} The password is not stored.`,
        field,
        choices: ['Unlock'],
      });
      return reply && keep({ ...incoming, password: reply.value });
    }
    if (hasCode(error, 'name_taken')) {
      const message = `${error.message} Replace it if this is a new version: quotes that survive are kept, and the rest retire.`;
      const reply = await askUser({ title: 'Replace, or keep both?', message, choices: ['Replace', 'Keep both'] });
      return reply && keep({ ...incoming, ifNameTaken: reply.choice === 'Replace' ? 'replace' : 'keep-both' });
    }
    showFailure(error);
    return undefined;
  }
}

/** Asks first if the job is large. The job's own card shows how it ends. */
export async function compileSources(paths: string[], afresh: boolean = false): Promise<void> {
  const { isLarge, calls, inputTokens, outputTokens, dollars } = await call('estimate', { paths, afresh });
  const message = `This takes about ${plural(calls, 'model call')}: ${costText(inputTokens + outputTokens, dollars)}. Sources can be searched without it.`;
  if (
    isLarge &&
    !(await askUser({ title: `Compile ${plural(paths.length, 'source')}?`, message, choices: ['Compile'] }))
  )
    return;
  await call('compile', { paths, afresh }).catch(() => undefined);
}

/** A file that fails stops no other. */
export async function addSources(items: Incoming[]): Promise<void> {
  const kept: ResultOf<'keep_source'>[] = [];
  for (const item of items) {
    setReading(item.file?.name ?? item.path ?? item.title);
    const source = await keep(item);
    if (source) kept.push(source);
  }
  setReading(undefined);
  const known = kept.filter(({ state }) => state === 'compiled');
  if (known.length > 0)
    toast({
      message: `${known.length === 1 ? `“${known[0]!.facts.title}” is` : `${known.length} sources are`} in the wiki already.`,
    });
  const paths = kept.filter(({ state }) => state !== 'compiled').map(({ path }) => path);
  if (paths.length > 0) await compileSources(paths);
}

export function addFiles(files: Iterable<File>): Promise<void> {
  return addSources(Array.from(files, (file) => ({ file })));
}
