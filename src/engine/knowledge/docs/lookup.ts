/** Documentation is kept as a source, so it is searchable at once, read offline, and compiled like any other. */
import { keepCopy, type KeepOptions } from '../../keep/keep';
import { keepUrl } from '../../keep/keep-url';
import { groupBy } from '../../collections';
import { IbidError } from '../../errors';
import { inert } from '../../markdown/inert';
import { addressKey } from '../../sources/web/address';
import { readSourceText } from '../../store/source-text';
import { findSource, type Source } from '../../store/sources';
import { foldSpace } from '../../text/words';
import { today, type Wiki } from '../../wiki';
import { type DocsReader, registriesOf } from './registry';
import type { DocsTarget, Ecosystem } from './target';

const RECORD = 'docs';
const READERS: Record<Exclude<Ecosystem, 'url'>, () => Promise<{ read: DocsReader }>> = {
  npm: () => import('./npm'),
  pypi: () => import('./pypi'),
  go: () => import('./go'),
};

interface DocsRecord extends Required<DocsTarget> {
  /** The version or tag that was asked for. Absent for the latest. */
  asked?: string;
  summary: string;
  source: string;
  /** The id of this version's text. The source of a web address moves on when it is fetched again. */
  textId: string;
}

export interface KeptDocs extends DocsRecord {
  title: string;
  compiled: boolean;
}

function described(record: DocsRecord, { facts, compiled }: Source): KeptDocs {
  return { ...record, title: facts.title, compiled: !!compiled };
}

/** Newest first. Documentation whose source was removed is no longer kept. */
function lookups({ records, db }: Wiki): KeptDocs[] {
  return records
    .list<DocsRecord>(RECORD)
    .reverse()
    .flatMap(({ data }) => {
      const source = findSource(db, data.source);
      return source ? described(data, source) : [];
    });
}

/** The latest lookup of each source. */
export function listDocs(wiki: Wiki): KeptDocs[] {
  return [...groupBy(lookups(wiki), ({ source }) => source).values()].map(([latest]) => latest!);
}

export function keptDocs(wiki: Wiki, { ecosystem, name, version }: DocsTarget): KeptDocs | undefined {
  const key = ecosystem === 'url' ? addressKey : String;
  return lookups(wiki).find(
    (docs) =>
      docs.ecosystem === ecosystem &&
      key(docs.name) === key(name) &&
      (docs.asked === version || docs.version === version),
  );
}

async function fetchDocs(
  wiki: Wiki,
  { ecosystem, name, version: asked }: DocsTarget,
  options: KeepOptions,
): Promise<KeptDocs> {
  const remember = async (source: Source, version: string, summary: string): Promise<KeptDocs> => {
    const record = { ecosystem, name, version, asked, summary, source: source.path, textId: source.text };
    return described((await wiki.records.add<DocsRecord>(RECORD, record)).data, source);
  };
  if (ecosystem === 'url') return remember(await keepUrl(wiki, name, options), today(wiki), '');

  const { read } = await READERS[ecosystem]();
  const { version, summary, text, isMarkdown } = await read(await registriesOf(wiki.preferences), name, asked);
  if (!text.trim() && !summary) throw new IbidError('no_docs', `${name} ${version} publishes no documentation.`);
  const title = `${name} ${version}`;
  const lead = foldSpace(text).includes(summary) ? '' : summary;
  const parts = isMarkdown ? [`# ${inert(title)}`, inert(lead), text] : [title, lead, text];
  const file = new Blob([parts.filter(Boolean).join('\n\n')]);
  const fileName = `${ecosystem} ${title}.${isMarkdown ? 'md' : 'txt'}`;
  return remember(
    await keepCopy(wiki, file, fileName, { ...options, ifNameTaken: 'keep-both', facts: { title } }),
    version,
    summary,
  );
}

export async function lookUpDocs(
  wiki: Wiki,
  target: DocsTarget,
  { refresh, ...options }: KeepOptions & { refresh: boolean },
): Promise<KeptDocs & { text: string; cached: boolean }> {
  const kept = refresh ? undefined : keptDocs(wiki, target);
  const docs = kept ?? (await fetchDocs(wiki, target, options));
  const { text } = await readSourceText(wiki.folder, docs.textId);
  return { ...docs, text, cached: !!kept };
}
