import { writeRouting } from '../../ask/routing-file';
import { batchesOf } from '../../collections';
import { readExactText } from '../../folder/folder';
import { LAYOUT } from '../../folder/layout';
import { setGenerated } from '../../markdown/generated';
import { routingText } from '../../search/routing';
import { plural } from '../../text/words';
import type { Wiki } from '../../wiki';
import { AGENT_GUIDANCE, categoriesBrief, mainPages, purposeBrief, uncategorised } from '../scaffolding';
import { ACTOR, type Brief, defineWorkflow, type Step, type Target } from '../workflow';

type Part = Target & ({ part: 'categories'; pages: string[] } | { part: 'purpose' | 'routing' | 'agents' });

const AGENTS = 'AGENTS.md';
/** As many as a small model can sort in one reply. */
const PAGES_AT_ONCE = 30;

const withGuidance = (text: string | null): string | null => setGenerated(text, AGENT_GUIDANCE, AGENT_GUIDANCE);

/** The parts that are missing or out of date. A purpose or a category that is set is never replaced. */
async function find({ db, folder, models }: Wiki): Promise<Part[]> {
  const hasModel = (await models.settings.choiceFor('answer')).provider !== 'none';
  const hasPages = mainPages(db).length > 0;
  const [purpose, rootPurpose, routing, agents] = await Promise.all(
    [LAYOUT.purpose, 'purpose.md', LAYOUT.routing, AGENTS].map((path) => readExactText(folder, path)),
  );
  const batches = batchesOf(uncategorised(db), hasModel ? PAGES_AT_ONCE : Infinity, () => 1);
  const parts: (Part | false)[] = [
    ...batches.map((pages): Part => ({
      part: 'categories',
      title: `Index categories for ${plural(pages.length, 'page')}`,
      pages,
    })),
    hasPages && !(purpose ?? rootPurpose)?.trim() && { part: 'purpose', title: LAYOUT.purpose },
    hasPages && routingText(db, routing!).text !== routing && { part: 'routing', title: LAYOUT.routing },
    withGuidance(agents!) !== agents && { part: 'agents', title: AGENTS },
  ];
  return parts.filter((part) => part !== false);
}

function open(step: Step<Part>): Brief {
  const { wiki, target } = step;
  if (target.part === 'categories') return categoriesBrief(step, target.pages);
  if (target.part === 'purpose') return purposeBrief(step);
  const run = async (): Promise<string> => {
    if (target.part === 'routing') await writeRouting(wiki, ACTOR);
    else
      await wiki.writer.change({ reason: `Scaffold ${AGENTS}`, actor: ACTOR }, async (workspace) =>
        workspace.setText(AGENTS, withGuidance(await workspace.text(AGENTS))),
      );
    return `${target.title} is written.`;
  };
  return { tools: { write: { description: 'write the file.', run } }, routine: [{ tool: 'write' }] };
}

export const workflow = defineWorkflow<Part>({
  title: 'Scaffold the wiki',
  description: 'Writes the index categories, the purpose, ROUTING.md and AGENTS.md. Your own text in them stays.',
  phrases: /(?:re-?)?scaffold(?: (?:the|this|my) wiki)?|(?:update|regenerate) the scaffold(?:ing)?/,
  appliesTo: () => false,
  find,
  approaches: [
    { name: 'scaffold', prompt: 'You organise a wiki so that people and agents find their way in it.', open },
  ],
});
