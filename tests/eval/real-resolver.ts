// npx tsx tests/eval/real-resolver.ts [server]: runs the resolver in the built app on three contradicted pages, with
// the model behind a running llama.cpp server, approves all that it proposes, and prints each step.
import { startApp } from '../support/app';
import { approveUntil } from '../support/approve';
import { startStandInModel } from '../support/stand-in-model';
import { contradictThreePages } from '../support/workflows';

const [baseUrl = 'http://127.0.0.1:8080/v1'] = process.argv.slice(2);
const [app, standIn] = [await startApp(), await startStandInModel()];
try {
  await app.openFolder();
  await contradictThreePages(app.call, standIn);
  await app.call('set_model', { provider: 'llamacpp', baseUrl, timeoutSeconds: 900 });
  const { run } = await approveUntil(app.page, app.call('run_workflow', { name: 'contradiction-resolver' }));
  const { steps, summary, calls, tokens } = await app.call('read_run', { id: run });
  for (const { by, text } of steps) console.log(`${by}: ${text}`);
  console.log(`\n${summary}\n${calls} turns, ${tokens} tokens`);
} finally {
  standIn.close();
  await app.close();
}
