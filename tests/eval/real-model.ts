// npm run real-model -- <document> <output folder> [server]: compiles one document in the built app, with the model
// behind a running llama.cpp server, and copies the wiki out to be read.
import { cpSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { startApp } from '../support/app';

const [document, output, baseUrl = 'http://127.0.0.1:8080/v1'] = process.argv.slice(2);
if (!output) {
  console.error('Usage: npm run real-model -- <document> <output folder> [http://127.0.0.1:8080/v1]');
  process.exit(2);
}

const app = await startApp();
try {
  const path = `sources/${basename(document)}`;
  app.disk.write(path, readFileSync(document));
  await app.openFolder();
  await app.call('set_model', { provider: 'llamacpp', baseUrl, timeoutSeconds: 900 });
  const started = Date.now();
  await app.call('add_source', { path }).catch((error) => {
    console.error(`${error.code}: ${error.message}`);
    process.exitCode = 1;
  });
  const seconds = Math.round((Date.now() - started) / 1000);
  const { claims } = await app.call('list_claims');
  const { parts, fallbacks } = await app.call('source_coverage', { path });
  const text = (await app.call('read_source', { path })).text.replace(/\s+/g, ' ');
  console.log({
    seconds,
    pages: (await app.call('list_pages')).pages.map(({ title }) => title),
    claims: claims.length,
    restated: claims.filter(({ kind }) => kind === 'restated').length,
    quotedAfterAFailedReply: fallbacks,
    partsDrawnOn: `${parts.filter(({ cited }) => cited > 0).length} of ${parts.length}`,
    quotesNotInTheSource: claims.flatMap(({ evidence }) => evidence).filter(({ quote }) => !text.includes(quote))
      .length,
  });
  cpSync(app.disk.root, output, { recursive: true });
} finally {
  await app.close();
}
