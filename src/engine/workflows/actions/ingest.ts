import { keepInPlace } from '../../keep/keep';
import { IbidError } from '../../errors';
import { baseName, checkedPath } from '../../folder/paths';
import { listSources } from '../../store/sources';
import type { Wiki } from '../../wiki';
import { keepApproved, priceThenCompile } from '../ingest';
import { ACTOR, defineWorkflow, inOneStep } from '../workflow';

const ADDRESS = /^https?:\/\/\S+$/i;
const ALL_NEW = /^(?:the |all |my )*(?:new|remaining|waiting) (?:sources|files|documents)$/i;

/** The addresses, or the paths in the folder, that the words name. */
function named({ db }: Wiki, text: string): string[] {
  const words = text.split(/,? (?:and )?/);
  if (words.every((word) => ADDRESS.test(word))) return words;
  const files = db.column<string>(`SELECT path FROM originals UNION SELECT path FROM documents WHERE kind = 'note'`);
  if (ALL_NEW.test(text)) {
    const waiting = listSources(db).filter(({ state }) => state === 'uncompiled');
    return [...db.column<string>('SELECT path FROM originals WHERE hash IS NULL'), ...waiting.map(({ path }) => path)];
  }
  const name = text.replace(/^(?:the )?(?:file |source )?[“"]?|[”"]$/gi, '');
  const isNamed = (path: string): boolean =>
    [path, baseName(path)].some((own) => own.toLowerCase() === name.toLowerCase());
  const found = files.find(isNamed) ?? (/^\S+\.[a-z]\w{1,4}$/i.test(name) ? name : undefined);
  return found ? [found] : [];
}

export const workflow = defineWorkflow({
  title: 'Add sources',
  description: 'Stores each of these as a source, fetching it if it is an address, and compiles it.',
  phrases: /(?:(?:re-?)?ingest|add|compile|import) (?<text>.+?)(?: (?:in)?to (?:the|my|this) wiki)?/,
  understands: (wiki, { text = '' }) => ALL_NEW.test(text) || named(wiki, text).length > 0,
  async find(wiki, { text = '' }) {
    const titles = named(wiki, text);
    for (const title of titles)
      if (!ADDRESS.test(title) && !(await wiki.folder.read(checkedPath(title))))
        throw new IbidError('not_found', `There is no file at ${title}.`);
    return titles.map((title) => ({ title }));
  },
  estimate: 'later',
  approaches: [
    inOneStep('ingest', async (step) => {
      const { title: where } = step.target;
      const source = await (ADDRESS.test(where)
        ? keepApproved(step, where)
        : step.keep((wiki) => keepInPlace(wiki, where, { actor: ACTOR, signal: step.signal })));
      if (source.state === 'compiled') step.note('The wiki has this already.');
      else await priceThenCompile(step, [source]);
      return `${source.path} is compiled.`;
    }),
  ],
});
