/** An answer as a page. Its claims cite the original evidence, never the pages that the answer was read from. */
import { freePagePath } from '../changes/page-paths';
import { groupBy, unique } from '../collections';
import { newClaims } from '../changes/new-claims';
import { cleanName } from '../trust/titles';
import { IbidError } from '../errors';
import { LAYOUT } from '../folder/layout';
import { slugOf } from '../folder/safe-names';
import type { Evidence } from '../markdown/citations';
import { setFrontmatter } from '../markdown/frontmatter';
import { inert } from '../markdown/inert';
import { addParagraphs } from '../markdown/page-edits';
import type { Quotation } from '../search/context';
import { findQuote, locatorAt } from '../sources/source-reading';
import { findDocument, SAVED_ANSWER } from '../store/queries';
import { readSourceText, type SourceText } from '../store/source-text';
import { findSource } from '../store/sources';
import { hashText } from '../text/hash';
import { truncate } from '../text/words';
import { today, type Wiki } from '../wiki';
import type { Answer } from './answer';

const ANSWERS = `${LAYOUT.pages}/answers`;
const HEADINGS = { disputed: 'Where sources disagree', superseded: 'Superseded' };

/** The quote as it stands today. Undefined if it is gone, or is in another wiki. */
async function evidenceFor({ db, folder }: Wiki, cited: Quotation): Promise<Evidence | undefined> {
  const document = cited.wiki ? undefined : findDocument(db, cited.source);
  if (!document) return undefined;
  const source = findSource(db, cited.source);
  const content: SourceText = source
    ? await readSourceText(folder, source.text)
    : { text: (await (await folder.read(cited.source))?.text()) ?? '', isMarkdown: true, blocks: [], locators: [] };
  const span = findQuote(content.text, cited.quote, cited.firstLine);
  if (!span) return undefined;
  const lineAt = (offset: number): number => content.text.slice(0, offset).split('\n').length;
  const locator = locatorAt(content, span.start);
  return {
    quote: cited.quote,
    source: cited.source,
    name: truncate(document.title, 80) + (locator ? `, ${locator.label}` : ''),
    fragment: locator?.fragment ?? '',
    firstLine: lineAt(span.start),
    lastLine: lineAt(span.end - 1),
    version: (source?.text ?? hashText(content.text)).slice(0, 8),
  };
}

/** `dropped` counts the sentences that were left out, for being unverified or for having no evidence in this wiki. */
export async function saveAnswer(
  wiki: Wiki,
  question: string,
  answer: Answer,
  actor: string,
): Promise<{ path: string; change: string; dropped: number }> {
  const found = await Promise.all(answer.citations.map((cited) => evidenceFor(wiki, cited)));
  const sentences = answer.sentences
    .map((sentence) => ({ ...sentence, evidence: sentence.citations.flatMap((number) => found[number - 1] ?? []) }))
    .filter(({ evidence, citations }) => evidence.length > 0 && evidence.length === citations.length);
  if (sentences.length === 0)
    throw new IbidError('nothing_to_save', 'No sentence of this answer has evidence in this wiki.');

  const title = cleanName(answer.goal ?? question);
  let path = '';
  const change = await wiki.writer.change({ reason: `Save the answer to “${title}”`, actor }, async (workspace) => {
    path = await freePagePath(wiki.db, workspace, `${ANSWERS}/${slugOf(title)}.md`);
    const paragraphs = [
      ...groupBy(sentences, ({ mark, scope }) => (mark ? HEADINGS[mark] : cleanName(scope ?? ''))),
    ].map(([heading, group]) => ({
      heading,
      claims: group.flatMap(({ text, status, evidence, claims: on }) => {
        const restated = !evidence.some(({ quote }) => quote.includes(text));
        const claim = { markdown: inert(text), form: heading ? 'item' : 'sentence', evidence } as const;
        const made = newClaims(workspace, path, claim, {
          restated,
          context: title,
          model: status === 'checked' ? answer.model : undefined,
        });
        if (on.length > 0)
          for (const { id } of made) workspace.events.push({ type: 'depends', page: path, claim: id, on });
        return made;
      }),
    }));
    const sources = unique(sentences.flatMap(({ evidence }) => evidence.map(({ source }) => source)));
    const fields = { title, type: SAVED_ANSWER, status: 'active', created: today(wiki), updated: today(wiki), sources };
    await workspace.editPage(path, ({ text }) => setFrontmatter(text, fields));
    await workspace.editPage(path, (page) => addParagraphs(page, paragraphs));
  });
  return { path, change, dropped: answer.sentences.length - sentences.length };
}
