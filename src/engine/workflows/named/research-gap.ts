import { ask } from '../../ask/ask';
import { searchService } from '../../sources/web/web-search';
import { foldSpace } from '../../text/words';
import { pageTarget } from '../findings';
import { webTools } from '../web-tools';
import { type Brief, defineWorkflow, type Step } from '../workflow';

const MOST_SOURCES = 3;

async function open(step: Step): Promise<Brief | string> {
  const question = step.target.title;
  let isAnswered = false;
  const tools = await webTools(step, async () => {
    step.progress('Answering again');
    const { answer, gap, citations } = await ask(step.wiki, question, { signal: step.signal });
    if (gap) return 'It is compiled, but the wiki still has no answer. Add another result, or search again.';
    isAnswered = true;
    step.note(`Answer: ${foldSpace(answer)}`);
    for (const [index, { name, quote }] of citations.entries()) step.note(`[${index + 1}] “${quote}” (${name})`);
    return 'The wiki answers it now.';
  });
  if (typeof tools === 'string') return tools;
  return {
    opening: `The wiki cannot answer: ${question}`,
    tools,
    guesses: [
      { tool: 'search_web', text: question },
      ...Array.from({ length: MOST_SOURCES }, (_, index) => ({ tool: 'add_result', item: index + 1 })),
    ],
    isDone: () => isAnswered,
  };
}

export const workflow = defineWorkflow({
  title: 'Research on the web',
  description:
    'Searches the web for what the wiki lacks, compiles the chosen sources and answers again. You approve each query and address.',
  input: 'Question',
  phrases:
    /(?:research(?: gap)?:|research(?= (?:wh|how|the |if ))|(?:search|look on) the web (?:for|about)|find sources (?:for|on|about)) (?<text>.+)/,
  async find(wiki, { page, text }) {
    if (text) await searchService(wiki.preferences);
    const title = text ?? (page && pageTarget(wiki, page).title);
    return title ? [{ title }] : [];
  },
  approaches: [
    { name: 'research', prompt: 'You find sources for a question. Search, then add the most reliable result.', open },
  ],
  report: (_wiki, _request, targets) =>
    targets.length > 0 ? [] : ['Give a question, as in “Research: who built the dam?”'],
});
