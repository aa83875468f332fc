/** The claim check against people's labels, the candidates for a dispute, planted changes, and false disputes. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sentencesOf } from '../../src/engine/text/sentences';
import { type App, startApp } from '../support/app';
import { writeCitedPage } from '../support/cited-pages';
import { startStandInModel } from '../support/stand-in-model';

type Read = ((file: string) => any[]) & { folder: string };

const share = (part: number, whole: number) => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
const callEach = (app: App, name: string, all: unknown[]): Promise<any[]> =>
  app.page.evaluate(
    async ([operation, list]) => {
      const results = [];
      for (const args of list) results.push(await (window as any).ibid.call(operation, args));
      return results;
    },
    [name, all] as const,
  );

/** Some statements end in their author's note, after "##", and one passage carries an editor's tag. */
const cleaned = (text: string) => text.split(' ## ')[0].replace(/\[(inconsistent|contradictory)\]/g, '');

async function checks(app: App, read: Read) {
  const passing = async (rows: { claim: string; evidence: string }[]) =>
    (
      await callEach(
        app,
        'check_claim',
        rows.map(({ claim, evidence }) => ({ claim, evidence })),
      )
    ).filter(({ ok }) => ok).length;
  const wice = read('wice/dev.jsonl');
  const sets = {
    'FEVER Symmetric': read('fever-symmetric/dev.jsonl'),
    VitaminC: [...read('vitaminc/dev.jsonl'), ...read('vitaminc/train.jsonl')],
    'WiCE, whole page': wice.map((row) => ({ ...row, evidence: row.evidence.join(' ') })),
    'WiCE, marked sentences': wice.map((row) => {
      const marked = row.evidence.filter((_sentence, at) => row.supporting_sentences.flat().includes(at));
      return { ...row, evidence: (marked.length > 0 ? marked : row.evidence).join(' ') };
    }),
  };
  for (const [name, rows] of Object.entries(sets)) {
    const isSupported = ({ label }) => /^support/i.test(label);
    const [good, bad] = [rows.filter(isSupported), rows.filter((row) => !isSupported(row))];
    console.log(
      `${name}: stops ${share(bad.length - (await passing(bad)), bad.length)}, passes ${share(await passing(good), good.length)} of the supported`,
    );
  }
  for (const [name, clean] of [
    ['without notes', cleaned],
    ['as published', String],
  ] as const) {
    const restatements = read('wikicontradict/pairs.jsonl').flatMap((pair) =>
      ['a', 'b'].map((side) => ({
        claim: clean(pair[`statement_${side}`]),
        evidence: `${pair.title}. ${clean(pair[`passage_${side}`])}`,
      })),
    );
    console.log(
      `WikiContradict restatements, ${name}: passes ${share(await passing(restatements), restatements.length)}`,
    );
  }
}

/** One side is a claim on its article's page. The other comes in as a source under the same title. */
async function candidates(app: App, read: Read) {
  const pairs = read('wikicontradict/pairs.jsonl').map((pair) => ({
    title: pair.title,
    known: cleaned(pair.statement_a),
    added: cleaned(pair.statement_b),
  }));
  let others = 0;
  for (const [at, { title, text }] of [
    ...read('hotpotqa-100/corpus.jsonl'),
    ...read('scifact/corpus.jsonl'),
  ].entries()) {
    const sentences = sentencesOf(text).slice(0, 10_000 - others);
    if (sentences.length > 0) writeCitedPage(app.disk, `other-${at}`, title, sentences);
    others += sentences.length;
  }
  for (const title of new Set(pairs.map((pair) => pair.title))) {
    const known = pairs.filter((pair) => pair.title === title).flatMap((pair) => sentencesOf(pair.known));
    writeCitedPage(app.disk, `known-${pairs.findIndex((pair) => pair.title === title)}`, title, known);
  }
  await app.call('settle');
  const model = await startStandInModel();
  await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
  let [shown, settled] = [0, 0];
  for (const { title, known, added } of pairs) {
    model.asked.length = 0;
    const { change } = await app.call('add_source', { title, text: added });
    const offered = model.asked
      .filter(({ stage }) => stage === 'write')
      .flatMap(({ user }) => user.split('\n').filter((line) => !/^\[\d+\]/.test(line)));
    const { events } = await app.call('read_change', { change });
    const written = new Set(events.flatMap(({ type, claim }) => (type === 'written' ? claim : [])));
    const related = await callEach(
      app,
      'read_claim',
      events
        .filter(({ type, claim }) => /^(disputed|superseded|cited)$/.test(type) && !written.has(claim))
        .map(({ claim }) => ({ id: claim })),
    );
    const isKnown = (text: string) =>
      sentencesOf(known).some((sentence) => text.includes(sentence.replace(/\s+/g, ' ').slice(0, 120)));
    if (offered.some(isKnown)) shown++;
    else if (related.some(({ text }) => isKnown(text))) settled++;
    else if (process.env.VERBOSE) console.log(`  missed: ${known} / ${added}`);
    await app.call('undo', { change });
  }
  model.close();
  console.log(
    `Opposing claim among ${others} others: ${share(shown + settled, pairs.length)}; ${settled} of those code had matched already, as opposed or the same`,
  );
}

const MONTHS = 'January February March April June July August September October November December'.split(' ');
const PLANTS: Record<string, (sentence: string) => string> = {
  figure: (sentence) =>
    sentence.replace(/(?<![\w.,-])(?!(?:1\d|20)\d\d\b)\d+(?![\w-]|[.,]\d)/, (figure) => String(Number(figure) * 2 + 1)),
  date: (sentence) =>
    sentence.replace(new RegExp(`\\b(1\\d\\d\\d|20\\d\\d|${MONTHS.join('|')})\\b`), (date) =>
      MONTHS.includes(date) ? MONTHS[(MONTHS.indexOf(date) + 3) % MONTHS.length] : String(Number(date) + 3),
    ),
  negation: (sentence) =>
    sentence.replace(/ (is|was|are|were)( not)? /, (_match, verb, not) => ` ${verb}${not ? '' : ' not'} `),
};

async function compileAll(app: App, texts: { title: string; text: string }[]) {
  const kept = await callEach(app, 'keep_source', texts);
  await app.call('compile', { paths: kept.map(({ path }) => path) });
  return kept.map(({ path }) => path);
}

/** XQuAD at default settings; then a second copy of each paragraph, with one sentence changed. */
async function quoteMode(app: App, read: Read) {
  const paragraphs = read('xquad-en/corpus.jsonl');
  await compileAll(
    app,
    paragraphs.map(({ _id, text }) => ({ title: `Report ${_id}`, text })),
  );
  const { claims } = await app.call('list_claims');
  const { disputes } = await app.call('list_disputes');
  const quoted = (id: string) =>
    claims
      .flatMap(({ evidence }) =>
        evidence.filter(({ source }) => source.endsWith(` ${id}.md`)).map(({ quote }) => quote),
      )
      .join(' ');
  const sentences = paragraphs.flatMap(({ _id, text }) =>
    sentencesOf(text).map((sentence) => quoted(_id).includes(sentence.replace(/\s+/g, ' '))),
  );
  const paragraphOf = new Map(
    readFileSync(join(read.folder, 'xquad-en/qrels.tsv'), 'utf8')
      .split('\n')
      .map((line) => line.split('\t') as [string, string]),
  );
  const answers = read('xquad-en/answers.jsonl').map(({ _id, answers: [answer] }) =>
    quoted(paragraphOf.get(_id)!).includes(answer),
  );
  console.log(`False disputes on XQuAD: ${disputes.length} in ${claims.length} claims`);
  console.log(
    `  sentences kept: ${share(sentences.filter(Boolean).length, sentences.length)}; answers in claims: ${share(answers.filter(Boolean).length, answers.length)}`,
  );

  const kinds = Object.keys(PLANTS);
  const planted = paragraphs.flatMap(({ _id, text }, at) => {
    const kind = kinds[at % kinds.length];
    const sentence = sentencesOf(text).find((each) => PLANTS[kind](each) !== each);
    return sentence
      ? { kind, sentence, title: `Second report ${_id}`, text: text.replace(sentence, () => PLANTS[kind](sentence)) }
      : [];
  });
  const paths = await compileAll(
    app,
    planted.map(({ title, text }) => ({ title, text })),
  );
  const disputed = (await app.call('list_claims')).claims.filter((claim) => claim.disputed);
  const isFound = (plant) =>
    disputed.some(({ evidence }) => evidence.length === 1 && evidence[0].source === paths[planted.indexOf(plant)]);
  const rate = (plants) => share(plants.filter(isFound).length, plants.length);
  console.log(
    `Planted changes found: ${rate(planted)}; ${kinds.map((kind) => `${kind} ${rate(planted.filter((plant) => plant.kind === kind))}`).join(', ')}`,
  );
  if (process.env.VERBOSE)
    for (const plant of planted.filter((each) => !isFound(each)))
      console.log(`  missed: ${PLANTS[plant.kind](plant.sentence)}`);
}

export async function evaluate(folder: string) {
  const read = Object.assign(
    (file: string) =>
      readFileSync(join(folder, file), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    { folder },
  );
  for (const measure of [checks, quoteMode, candidates]) {
    const app = await startApp();
    try {
      await app.openFolder();
      await measure(app, read);
    } finally {
      await app.close();
    }
  }
}
