// Imports point down the list of layers only. The interface may take types from anywhere, and values from VALUES_FOR_UI.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const ENGINE_LAYERS = [
  ['operations'],
  ['workflows'],
  ['knowledge'],
  ['compile', 'ask', 'exports'],
  ['keep', 'revise'],
  ['lint'],
  ['wiki'],
  ['search'],
  ['trust'],
  ['changes'],
  ['sources'],
  ['models'],
  ['jobs'],
  ['store'],
  ['markdown'],
  ['text'],
  ['folder'],
  ['errors', 'collections'],
];
const LAYERS = [['ui'], ['workers'], ...ENGINE_LAYERS.map((names) => names.map((name) => `engine/${name}`))];
const VALUES_FOR_UI =
  /^workers\/host\/(known-wikis|opening-lock)|^engine\/(errors|collections|text\/|folder\/(paths|layout)|markdown\/|models\/providers|sources\/(pdf\/open|inbox|limits))/;
const IMPORT = /\b(import|export)( type)?\b(?:[^'";(]*? from |\()'(\.[^']*)'/g;

const rankOf = (path) =>
  LAYERS.findIndex((names) => names.some((name) => `${path.replace(/\.tsx?$/, '')}/`.startsWith(`${name}/`)));

const faults = [];
for (const entry of readdirSync('src', { recursive: true })) {
  const file = entry.replaceAll('\\', '/');
  if (!/\.tsx?$/.test(file)) continue;
  if (rankOf(file) < 0) faults.push(`${file} is in no layer`);
  for (const [, , isType, specifier] of readFileSync(`src/${file}`, 'utf8').matchAll(IMPORT)) {
    const target = posix.join(posix.dirname(file), specifier);
    if (target.startsWith('..')) continue;
    if (rankOf(target) < rankOf(file)) faults.push(`${file} imports ${target}, which is above it`);
    const takesLogic = file.startsWith('ui/') && !target.startsWith('ui/') && !isType && !VALUES_FOR_UI.test(target);
    if (takesLogic) faults.push(`${file} imports engine logic from ${target}; call an operation instead`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
