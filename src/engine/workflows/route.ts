/** Tells a chat message that asks for action from a question. It is code alone: nothing is spent on finding out. */
import { nameKey } from '../text/names';
import { foldSpace } from '../text/words';
import type { Wiki } from '../wiki';
import { pageCalled } from './page-called';
import { ACTIONS, WORKFLOWS } from './registry';
import type { Request, Workflow } from './workflow';

export interface Routed extends Request {
  name: string;
}

const COURTESY =
  /^(?:(?:please|ok(?:ay)?|now|hey|ibid|then|just|go ahead and|let['’]s|(?:can|could|would|will) you|i (?:want|need|would like)(?: you)? to|i['’]d like(?: you)? to)[, ]+)+/i;
const RUN = /^(?:run|start|do)(?: the| an?)? /i;
const ON_PAGE = /^(.+?) (?:on|in|for|of) (.+)$/i;
const WHOLE_WIKI = /^(?:(?:the|this|my|our|all|every|whole|entire) ?)*(?:wiki|pages?|everything)?$/i;

function groupsFor(name: string, workflow: Workflow, command: string): Record<string, string> | undefined {
  const bare = command.replace(RUN, '');
  const key = nameKey(bare.replace(/ workflow$/i, ''));
  if (WORKFLOWS.has(name) && [name.replaceAll('-', ' '), workflow.title].some((own) => nameKey(own) === key)) return {};
  const phrase = workflow.phrases && new RegExp(`^(?:${workflow.phrases.source})$`, 'i');
  const match = phrase?.exec(command) ?? phrase?.exec(bare);
  return match ? { ...match.groups } : undefined;
}

/** A phrase must cover the whole message, and a page that it names must exist. All else is a question. */
export function routeRequest(
  wiki: Wiki,
  message: string,
  among: Iterable<[string, Workflow]> = [...ACTIONS, ...WORKFLOWS],
): Routed | undefined {
  const sentence = foldSpace(message);
  const order = sentence.replace(COURTESY, '');
  const command = order.replace(/(?:,? (?:please|now|for me))*[.!?]*$/i, '');
  // "Could you lint the wiki?" is a request, and "Broken links?" is not. "Research: why…?" carries its own question.
  const isQuestion = order === sentence && sentence.endsWith('?');
  const [, verb, place] = ON_PAGE.exec(command) ?? [];

  for (const [name, workflow] of among) {
    if (isQuestion && !workflow.input) continue;
    const whole = groupsFor(name, workflow, command);
    const groups = whole ?? (verb && groupsFor(name, workflow, verb));
    if (!groups) continue;
    const named = whole ? groups.page : place;
    const isEverywhere = named === undefined || (WORKFLOWS.has(name) && WHOLE_WIKI.test(named));
    const page = isEverywhere ? undefined : pageCalled(wiki.db, named);
    if (!isEverywhere && !page) continue;
    const kind = Object.entries(workflow.kinds ?? {}).find(([, words]) => words.test(whole ? command : verb!))?.[0];
    const request = { page, kind, text: groups.text };
    if (workflow.understands?.(wiki, request) ?? true) return { name, ...request };
  }
  return undefined;
}
