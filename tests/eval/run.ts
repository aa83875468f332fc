// npm run eval|bench -- <data folder> [name…]: runs each tests/<kind>/<name>.<kind>.ts, or all of them, against dist/.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';

const kind = process.env.npm_lifecycle_event === 'bench' ? 'bench' : 'eval';
const [data, ...wanted] = process.argv.slice(2);
const known = readdirSync(resolve(import.meta.dirname, '..', kind)).flatMap(
  (file) => /^(.*)\.(eval|bench)\.ts$/.exec(file)?.[1] ?? [],
);
if (!data || wanted.some((name) => !known.includes(name))) {
  console.error(`Usage: npm run ${kind} -- <data folder> [${known.join('|')}]…`);
  process.exit(2);
}

for (const name of wanted.length > 0 ? wanted : known) {
  console.log(`\n## ${name}`);
  await (await import(`../${kind}/${name}.${kind}.ts`)).evaluate(resolve(data));
}
