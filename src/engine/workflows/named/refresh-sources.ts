import { refreshSource } from '../../keep/keep-url';
import { listSources } from '../../store/sources';
import { sourcesCitedOn } from '../findings';
import { ACTOR, defineWorkflow, inOneStep, type Target } from '../workflow';

export const workflow = defineWorkflow<Target & { source: string }>({
  title: 'Refresh web sources',
  description: 'Fetches each web source again from its address. The pages of one that has changed become stale.',
  consent: 'A changed snapshot is stored, and the old one is kept.',
  phrases: /(?:refresh|re-?fetch|update) (?:the |all |my )*(?:web |url )?(?:sources|snapshots|urls)|source refresh/,
  find({ db }, { page }) {
    const cited = page && sourcesCitedOn(db, page);
    return listSources(db)
      .filter(({ path, facts }) => facts.url && facts.fetched && (!cited || cited.includes(path)))
      .map(({ path, facts }) => ({ title: facts.url!, source: path }));
  },
  approaches: [
    inOneStep('refresh', async ({ target, signal, keep, note }) => {
      const { changed } = await keep((wiki) => refreshSource(wiki, target.source, { actor: ACTOR, signal }));
      const outcome = changed ? 'It has changed.' : 'It is the same.';
      note(outcome);
      return outcome;
    }),
  ],
});
