import { foldSpace } from '../text/words';

const ACTIVE =
  /[\\`*[\]<$~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)|(?<!\S)#|(?<=%)%|(?<==)=|^[-+>=|]|(?<=^\d{1,9})[.)](?= |$)/gu;

const FENCE_LANGUAGES = new Set(
  `bash c cpp csharp css diff go html ini java javascript js json jsx kotlin php py python r ruby rust scala sh shell sql
   swift text toml ts tsx typescript xml yaml`.split(/\s+/),
);

/** Text as one line of Markdown that shows exactly that text and does nothing, in Obsidian too. */
export function inert(text: string): string {
  return foldSpace(text).replace(ACTIVE, '\\$&');
}

export function unescapeMarkdown(markdown: string): string {
  return markdown.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

export function inertTable(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 1);
  const line = (cells: string[]): string =>
    `| ${Array.from({ length: width }, (_, at) => cells[at] ?? '').join(' | ')} |`;
  const [header = [], ...body] = rows.map((row) => row.map((cell) => inert(cell).replace(/(?<!^\\)\|/g, '\\|')));
  return [header, Array<string>(width).fill('---'), ...body].map(line).join('\n');
}

/** Plug-ins run some fence languages, so only known passive ones are kept. */
export function inertCode(code: string, language: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${FENCE_LANGUAGES.has(language.toLowerCase()) ? language.toLowerCase() : 'text'}\n${code}\n${fence}`;
}

export function inertFormula(tex: string): string {
  const passive = foldSpace(tex)
    .replace(/[`$]|\\(href|url|require|includegraphics)\b/g, '')
    .replaceAll('<', '\\lt ')
    .replace(/\[(?=[[^])|!(?=\[)|\](?=\()/g, '$& ');
  return `$$ ${passive} $$`;
}
