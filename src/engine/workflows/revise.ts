import type { Workspace } from '../changes/workspace';
import { finishPages } from '../revise/finish';
import { ACTOR, type Step } from './workflow';

/** Proposes a change to claims. `reason` goes into history, and into any change of status; `why` is shown above the diff. */
export function revise(
  { wiki, explain }: Step,
  reason: string,
  why: string,
  build: (workspace: Workspace) => Promise<void>,
): Promise<string> {
  explain(why);
  return wiki.writer.change({ reason, actor: ACTOR }, async (workspace) => {
    await build(workspace);
    await finishPages(wiki, workspace, `${reason}.`);
  });
}
