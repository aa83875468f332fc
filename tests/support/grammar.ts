import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** WebLLM's grammar engine. Its file is CommonJS in a package that says it is not, so Node loads a copy. */
function loadGrammarEngine() {
  const require = createRequire(import.meta.url);
  const directory = mkdtempSync(join(tmpdir(), 'ibid-'));
  copyFileSync(require.resolve('@mlc-ai/web-xgrammar'), join(directory, 'grammar.cjs'));
  const loaded = require(join(directory, 'grammar.cjs'));
  rmSync(directory, { recursive: true });
  return loaded;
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
