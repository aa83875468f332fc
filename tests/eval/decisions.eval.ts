/** Whether the MADR project's own decision records are listed, each by its first heading, and nothing else. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { startApp } from '../support/app';

export async function evaluate(dataFolder: string) {
  const app = await startApp();
  try {
    cpSync(join(dataFolder, 'adr-madr/pages'), app.disk.path('docs'), { recursive: true });
    const records = app.disk.files('docs').filter((path) => /\/\d{4}-/.test(path));
    await app.openFolder();
    await app.call('settle');
    const { decisions } = await app.call('list_decisions');
    const isListed = (path: string) =>
      decisions.some((found) => found.path === path && found.title === /^# (.*)/m.exec(app.disk.read(path))![1]);
    console.log({
      records: records.length,
      listedByTitle: records.filter(isListed).length,
      othersListed: decisions.filter(({ path }) => !records.includes(path)).length,
      statuses: [...new Set(decisions.map(({ status }) => status))].join(', '),
    });
  } finally {
    await app.close();
  }
}
