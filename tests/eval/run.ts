// npm run eval -- <data folder> [name…]: runs each <name>.eval.ts beside this file, or all of them, against dist/.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';

const [data, ...wanted] = process.argv.slice(2);
const known = readdirSync(import.meta.dirname).flatMap((file) => /^(.*)\.eval\.ts$/.exec(file)?.[1] ?? []);
if (!data || wanted.some((name) => !known.includes(name))) {
  console.error(`Usage: npm run eval -- <data folder> [${known.join('|')}]…`);
  process.exit(2);
}

for (const name of wanted.length > 0 ? wanted : known) {
  console.log(`\n## ${name}`);
  await (await import(`./${name}.eval.ts`)).evaluate(resolve(data));
}
