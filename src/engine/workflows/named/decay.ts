import { Workspace } from '../../changes/workspace';
import { finishPages } from '../../revise/finish';
import { plural } from '../../text/words';
import { revise } from '../revise';
import { defineWorkflow, inOneStep, type Target } from '../workflow';

async function touchAll(workspace: Workspace, pages: string[]): Promise<void> {
  for (const page of pages) await workspace.touch(page);
}

export const workflow = defineWorkflow<Target & { pages: string[] }>({
  title: 'Apply decay',
  description: 'Brings the confidence in each page’s frontmatter up to date with the age of its sources.',
  phrases: /(?:apply )?(?:confidence )?decay|(?:update|refresh) (?:the )?confidence/,
  async find(wiki, { page }) {
    const trial = new Workspace(wiki.folder);
    await touchAll(
      trial,
      wiki.db.column(`SELECT path FROM documents WHERE kind = 'page' AND path = coalesce(?, path)`, page),
    );
    await finishPages(wiki, trial);
    const pages = trial.toChange({ reason: '', actor: '' }).edits.map(({ path }) => path);
    return pages.length > 0 ? [{ title: plural(pages.length, 'page'), pages }] : [];
  },
  approaches: [
    inOneStep('decay', async (step) => {
      await revise(step, 'Apply decay', '', (workspace) => touchAll(workspace, step.target.pages));
      return 'The confidence is up to date.';
    }),
  ],
});
