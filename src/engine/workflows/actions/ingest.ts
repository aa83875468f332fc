import { keepInPlace } from '../../compile/keep';
import { keepUrl } from '../../compile/keep-url';
import { baseName } from '../../folder/paths';
import { listSources } from '../../store/sources';
import type { Wiki } from '../../wiki';
import { priceThenCompile } from '../ingest';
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
  find: (wiki, { text = '' }) => named(wiki, text).map((title) => ({ title })),
  approaches: [
    inOneStep('ingest', async (step) => {
      const { title: where } = step.target;
      const options = { actor: ACTOR, signal: step.signal };
      const source = await step.keep((wiki) =>
        ADDRESS.test(where) ? keepUrl(wiki, where, options) : keepInPlace(wiki, where, options),
      );
      if (source.state === 'compiled') step.note('The wiki has this already.');
      else await priceThenCompile(step, [source]);
      return `${source.path} is compiled.`;
    }),
  ],
});
