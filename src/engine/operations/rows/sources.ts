import { z } from 'zod';
import { sum, unique } from '../../collections';
import type { CompileInput, CompileResult } from '../../compile/compile.job';
import { coverageOf } from '../../compile/coverage';
import { estimateCompile } from '../../compile/estimate';
import { keepCopy, keepInPlace, type KeepOptions } from '../../keep/keep';
import { keepClip, keepUrl } from '../../keep/keep-url';
import { readOriginal } from '../../keep/read-original';
import { removeSource } from '../../revise/reverse';
import { IbidError } from '../../errors';
import { LAYOUT } from '../../folder/layout';
import { baseName, checkedPath } from '../../folder/paths';
import { isLocalAddress } from '../../models/providers';
import { derived } from '../../store/revisions';
import { readSourceText } from '../../store/source-text';
import { findSource, listSources, type Source } from '../../store/sources';
import { redactCredentials } from '../../text/secrets';
import { foldCase, plural } from '../../text/words';
import type { Wiki } from '../../wiki';
import { type Caller, operation } from '../operation';

const incoming = z.object({
  path: z.string().optional().describe('A file in the folder'),
  file: z
    .custom<File>((value) => value instanceof File)
    .optional()
    .describe('A File, which is copied into sources/'),
  url: z
    .string()
    .optional()
    .describe('A web address or DOI, which is fetched. With file, the page that the file is of'),
  title: z.string().trim().min(1).optional(),
  text: z.string().optional().describe('Pasted text, with its title'),
  password: z.string().optional(),
  ocr: z.enum(['device', 'model', 'off']).optional().describe('How to read images and scanned pages'),
  ifNameTaken: z.enum(['replace', 'keep-both']).optional(),
});
const atPath = z.object({ path: z.string() });

function keep(
  { session: { wiki }, actor, approveRedirect }: Caller,
  { path, file, url, title, text, ...rest }: z.infer<typeof incoming>,
  signal?: AbortSignal,
): Promise<Source> {
  const options: KeepOptions = { ...rest, actor, signal, approveRedirect };
  if (path !== undefined) return keepInPlace(wiki, path, options);
  if (url !== undefined) return file ? keepClip(wiki, url, file, options) : keepUrl(wiki, url, options);
  if (file) return keepCopy(wiki, file, file.name, options);
  if (text === undefined || !title)
    throw new IbidError('invalid_arguments', 'Give a path, a url, a file, or a title with text.');
  return keepCopy(wiki, new Blob([text]), `${title}.md`, { ifNameTaken: 'keep-both', ...options, facts: { title } });
}

function sourceAt({ db }: Wiki, path: string): Source {
  const source = findSource(db, checkedPath(path));
  if (!source) throw new IbidError('not_found', `${path} is not a source of this wiki.`);
  return source;
}

function queueCompile({ jobs }: Wiki, input: CompileInput): Promise<CompileResult> {
  return jobs.run(
    'compile',
    input.paths.length === 1 ? baseName(input.paths[0]!) : plural(input.paths.length, 'source'),
    input,
  );
}

function summaryOf({
  path,
  facts,
  state,
  compiled,
}: Source): Pick<Source, 'path' | 'facts' | 'state'> & { model?: string; fallbacks: number } {
  return { path, facts, state, model: compiled?.model, fallbacks: compiled?.fallbacks ?? 0 };
}

export const add_source = operation({
  description: 'Add a source and compile it into the wiki.',
  schema: incoming,
  writes: true,
  fetches: true,
  async run(args, caller) {
    const {
      session: { wiki },
      actor,
    } = caller;
    const { path, state, compiled } = await keep(caller, args);
    const change =
      state === 'compiled' ? compiled!.change : (await queueCompile(wiki, { paths: [path], actor })).changes[path];
    if (!change) throw new IbidError('source_changed', `${path} was removed before it was compiled.`);
    return { source: path, change };
  },
});

const keeping = new Map<string, AbortController>();

export const keep_source = operation({
  description: 'Store a source and make it searchable, without compiling it.',
  schema: incoming.extend({ ticket: z.string().optional().describe('Any name, by which to cancel it') }),
  writes: true,
  fetches: true,
  async run({ ticket = crypto.randomUUID(), ...args }, caller) {
    const controller = new AbortController();
    keeping.set(ticket, controller);
    return summaryOf(await keep(caller, args, controller.signal).finally(() => keeping.delete(ticket)));
  },
});

export const cancel_keeping = operation({
  description: 'Stop fetching or reading a source that is being stored.',
  schema: z.object({ ticket: z.string() }),
  userOnly: true,
  run: ({ ticket }) => keeping.get(ticket)?.abort(),
});

/** So much text makes thousands of claims, which is worth a question even in quote mode. */
const LONG_TEXT_BYTES = 1_500_000;
const toCompile = z.object({ paths: z.array(z.string()).min(1), afresh: z.boolean().default(false) });

export const estimate = operation({
  description: 'Estimate the calls, tokens and cost of compiling stored sources.',
  schema: toCompile,
  async run({ paths, afresh }, { session: { wiki } }) {
    const sources = paths.map((path) => sourceAt(wiki, path));
    const cost = await estimateCompile(wiki, sources, afresh);
    const { baseUrl } = await wiki.models.settings.choiceFor('compile');
    const texts = await Promise.all(sources.map(({ text }) => wiki.folder.read(`${LAYOUT.text}/${text}.json`)));
    const isLong = sum(texts, (file) => file?.size ?? 0) > LONG_TEXT_BYTES;
    // A hosted model whose price is unknown is taken to have one.
    return {
      ...cost,
      isLarge: cost.isLarge || isLong,
      isPaid: cost.calls > 0 && (cost.dollars === null ? !!baseUrl && !isLocalAddress(baseUrl) : cost.dollars > 0),
    };
  },
});

export const compile = operation({
  description: 'Compile stored sources together. With afresh, write again what was compiled before.',
  schema: toCompile.extend({ quoteMode: z.boolean().default(false) }),
  writes: true,
  run: ({ paths, ...options }, { session: { wiki }, actor }) =>
    queueCompile(wiki, { ...options, actor, paths: unique(paths.map((path) => sourceAt(wiki, path).path)) }),
});

export const remove_source = operation({
  description: "Subtract a source's evidence from the wiki. Its original moves to .ibid/removed/.",
  schema: atPath,
  writes: true,
  run: async ({ path }, { session, actor }) => ({ change: await removeSource(session.wiki, checkedPath(path), actor) }),
});

export const list_sources = operation({
  description: 'List the sources, and the files in sources/ that are not sources yet.',
  schema: z.object({
    containing: z.string().default('').describe('Words of a title or path'),
    limit: z.int().nonnegative().optional(),
  }),
  run({ containing, limit }, { session }) {
    const { db } = session.wiki;
    const sources = listSources(db);
    const unadded = db.column<string>('SELECT path FROM originals WHERE hash IS NULL ORDER BY path');
    const refused = db.all<{ path: string; reason: string }>(
      'SELECT path, reason FROM refused JOIN originals USING (path, stamp) WHERE hash IS NULL',
    );
    const refusedPaths = new Set(refused.map(({ path }) => path));
    const pathsOf = (test: (source: Source) => boolean): string[] => sources.filter(test).map(({ path }) => path);
    const wanted = foldCase(containing);
    const matches = (text: string): boolean => foldCase(text).includes(wanted);
    const found = sources.filter(({ path, facts }) => matches(path) || matches(facts.title));
    const foundUnadded = unadded.filter(matches);
    return {
      sources: found.slice(0, limit).map(summaryOf),
      unadded: foundUnadded.slice(0, limit),
      total: found.length + foundUnadded.length,
      refused,
      waiting: [
        ...pathsOf(({ state }) => state !== 'compiled' && state !== 'missing'),
        ...unadded.filter((path) => !refusedPaths.has(path)),
      ],
      quoted: pathsOf(({ state, compiled }) => state === 'compiled' && !compiled!.model),
    };
  },
});

const unkeptFiles = derived(['originals', 'history', 'kept'], (db) =>
  db.column<string>(
    `SELECT path FROM originals WHERE hash IS NULL OR hash NOT IN (SELECT data ->> 'hash' FROM live_events WHERE type = 'kept')`,
  ),
);

export const count_waiting_files = operation({
  description: 'Count the files that appeared or changed in sources/, and have not been taken in.',
  schema: z.object({}),
  run(_args, { session }) {
    const { db } = session.wiki;
    const refused = new Set(db.column<string>('SELECT path FROM refused JOIN originals USING (path, stamp)'));
    return { count: unkeptFiles(db).filter((path) => !refused.has(path)).length };
  },
});

export const read_source = operation({
  description: "Read a source's extracted text.",
  schema: atPath.extend({
    from: z.int().min(0).default(0),
    length: z.int().positive().optional().describe('In characters'),
  }),
  async run({ path, from, length = Infinity }, { session: { wiki }, actor }) {
    const source = findSource(wiki.db, checkedPath(path));
    const file = source ? undefined : await wiki.folder.read(checkedPath(path));
    const { text, locators } = file
      ? await readOriginal(wiki, file, baseName(path), { ocr: 'off' })
      : await readSourceText(wiki.folder, sourceAt(wiki, path).text);
    const shown = locators.filter(({ offset }) => offset >= from && offset < from + length);
    // A credential that is cut in two would pass the gate's own redaction.
    const whole = actor === 'agent' ? redactCredentials(text) : text;
    return { text: whole.slice(from, from + length), locators: shown, length: whole.length };
  },
});

export const source_coverage = operation({
  description: 'Show what the wiki took from each part of a source, and which parts went unread.',
  schema: atPath,
  async run({ path }, { session: { wiki } }) {
    const source = sourceAt(wiki, path);
    return { ...summaryOf(source), parts: await coverageOf(wiki, source) };
  },
});
