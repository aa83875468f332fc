import type { Status } from '../../store/events';
import { setStatus } from '../../trust/lifecycle';
import { revise } from '../revise';
import { pageTarget } from '../findings';
import { pageCalled } from '../page-called';
import { defineWorkflow, inOneStep, type Request, type Target } from '../workflow';
import type { Wiki } from '../../wiki';

type Wanted = Target & { page: string; status: Status };

const VERBS: Record<string, Status> = {
  archive: 'archived',
  unarchive: 'active',
  activate: 'active',
  promote: 'active',
};
const BY_VERB = /^(archive|unarchive|activate|promote) (.+)$/i;
const BY_NAME =
  /^(?:mark|set|make|change) (?:the stat(?:us|e) of )?(.+?)(?:['’]s stat(?:us|e))? (?:as |to )?(?:an? )?(draft|active|contradicted|stale|archived)$/i;

function find(wiki: Wiki, { text = '' }: Request): Wanted[] {
  const [, verb = '', object] = BY_VERB.exec(text) ?? [];
  const [, name = object, given] = BY_NAME.exec(text) ?? [];
  const status = (given?.toLowerCase() as Status | undefined) ?? VERBS[verb.toLowerCase()];
  const page = name && pageCalled(wiki.db, name);
  return page && status ? [{ page, status, title: `${pageTarget(wiki, page).title}: ${status}` }] : [];
}

export const workflow = defineWorkflow<Wanted>({
  title: "Change a page's status",
  description: 'A status that you set stays until you set it again.',
  phrases: /(?<text>(?:archive|unarchive|activate|promote|mark|set|make|change) .+)/,
  understands: (wiki, request) => find(wiki, request).length > 0,
  find,
  approaches: [
    inOneStep('set status', async (step) => {
      const { page, status, title } = step.target;
      await revise(step, `Set the status of ${title}`, '', (workspace) =>
        setStatus(workspace, page, status, 'Asked for in chat.'),
      );
      return `It is ${status}.`;
    }),
  ],
});
