import { onTestFinished } from 'vitest';
import type { Approval } from '../../src/engine/jobs/approvals';
import { openEngine } from '../support/node-engine';
import { addAll, RIVALS, SOURCES, startWeb } from '../support/workflows';

export const isDiff = ({ edits }: Approval) => !!edits;

/** An engine with a user at it, who gives `user.answer` to each request. Undefined leaves one waiting. */
export async function attendedEngine(files = {}) {
  const user = {
    asked: [] as Approval[],
    answer: (_approval: Approval): string | undefined | Promise<string | undefined> => 'approve',
    hoursAhead: 0,
  };
  const attend = async () => {
    for (const approval of engine.session.approvals.list()) {
      if (user.asked.includes(approval)) continue;
      user.asked.push(approval);
      const answer = await user.answer(approval);
      if (answer) engine.session.approvals.answer(approval.id, answer);
    }
  };
  const engine = await openEngine(files, {
    notify: ({ type }) => void (type === 'approvals' && attend()),
    now: () => new Date(Date.now() + user.hoursAhead * 3_600_000),
  });
  const finished = async (id: string) => {
    for (;;) {
      const run = await engine.call('read_run', { id });
      if (run.status !== 'running') return run;
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  };
  return {
    ...engine,
    user,
    finished,
    run: (name: string, args = {}) => engine.call('run_workflow', { name, ...args }),
    say: async (message: string) => finished((await engine.call('route_request', { message })).run),
    async useWeb(pages: Record<string, string>) {
      const web = await startWeb(pages);
      onTestFinished(web.close);
      await engine.call('set_intake_settings', { search: { kind: 'searxng', address: web.url } });
      return web;
    },
  };
}

/** Three pages, of which the dam and the bridge are in dispute. */
export async function disputedEngine() {
  const engine = await attendedEngine();
  await addAll(engine.call, { ...SOURCES, ...RIVALS });
  return engine;
}
