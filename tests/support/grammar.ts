import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';

/** WebLLM's grammar engine. Its file is CommonJS in a package that says it is not, so Node cannot import it. */
function loadGrammarEngine() {
  const require = createRequire(import.meta.url);
  const file = require.resolve('@mlc-ai/web-xgrammar');
  const exports: any = {};
  compileFunction(readFileSync(file, 'utf8'), ['exports', 'module', 'require', '__filename', '__dirname'])(
    exports,
    {},
    require,
    file,
    dirname(file),
  );
  return exports;
}

let engine;
const grammars = new Map<string, Promise<unknown>>();

/** Compiles a JSON Schema as WebLLM does, and rejects if that fails. Returns a test of whether it allows a reply. */
export async function grammarOf(schema: unknown) {
  engine ??= loadGrammarEngine();
  const json = JSON.stringify(schema);
  if (!grammars.has(json)) grammars.set(json, engine.Grammar.fromJSONSchema(json));
  const grammar = await grammars.get(json);
  return (reply: string): Promise<boolean> => engine.Testings.isGrammarAcceptString(grammar, reply);
}
