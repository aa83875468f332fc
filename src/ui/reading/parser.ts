/** Markdown as Obsidian and GitHub write it. Raw HTML stays text, but for a few tags without attributes. */
import MarkdownIt, { type StateBlock } from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { baseName } from '../../engine/folder/paths';
import { encodePath } from '../../engine/markdown/citations';
import { lineCitationsIn } from '../../engine/markdown/line-citations';
import { truncate } from '../../engine/text/words';

export const parser = new MarkdownIt({ linkify: true }).use(footnotes as never);
parser.linkify.set({ fuzzyLink: false });
const { escapeHtml } = parser.utils;

/** Adds an inline rule that turns a match of a sticky pattern into HTML. */
function inline(name: string, pattern: RegExp, html: (...groups: string[]) => string | undefined): void {
  parser.inline.ruler.before('link', name, (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    const end = pattern.lastIndex;
    const content = match && end <= state.posMax ? html(...match.slice(1)) : undefined;
    if (content === undefined) return false;
    state.pos = end;
    if (!silent) state.push('html_inline', '', 0).content = content;
    return true;
  });
}

const formula = (tex: string, isDisplay: boolean): string =>
  `<span class="formula${isDisplay ? ' display' : ''}">${escapeHtml(tex)}</span>`;

inline('display_formula', /\$\$([^]{1,5000}?)\$\$/y, (tex) => formula(tex, true));
// No space inside the signs and no digit after them, so that "$5 or $6" is money.
inline('formula', /\$(?!\s)((?:\\.|[^$\\\n\ue000-\ue003]){1,1000})(?<!\s)\$(?!\d)/y, (tex) => formula(tex, false));
inline('comment', /%%[^\ue000-\ue003]{0,5000}?%%|<!--[^\ue000-\ue003]{0,5000}?-->/y, () => '');
inline('highlight', /==(?!\s)([^=\n]{1,1000})==/y, (text) => `<mark>${parser.renderInline(text)}</mark>`);
inline('tag', /<(\/?(?:br|sub|sup|kbd|mark|u)) ?\/?>/y, (tag) => `<${tag}>`);
inline('block_id', /(?<= )\^[a-z\d-]{4,}$/y, () => '');
inline('task', /^\[([ xX])\] /y, (mark) =>
  mark === ' '
    ? '<input type="checkbox" disabled aria-label="To do"> '
    : '<input type="checkbox" disabled checked aria-label="Done"> ',
);
inline(
  'heading_link',
  /\[\[#([^\]|\n]{1,300})(?:\|([^\]\n]{1,300}))?\]\]/y,
  (heading, label) => `<a href="#${escapeHtml(parser.normalizeLink(heading))}">${escapeHtml(label ?? heading)}</a>`,
);

inline('line_citation', /(\^\[[^[\]\n]{1,600}\])/y, (written) =>
  lineCitationsIn(written)[0]
    ?.cited.map(({ file, firstLine, lastLine }) => {
      const lines = firstLine ? `?from=${firstLine}&amp;to=${lastLine}` : '';
      return `<sup><a class="cited-lines" href="#/lines/${encodePath(file)}${lines}">${escapeHtml(truncate(baseName(file), 24))}</a></sup>`;
    })
    .join(''),
);

/** A formula between lines of `$$`, whose own lines may look like lists or headings. */
function formulaBlock(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const isFence = (line: number): boolean =>
    state.src.slice(state.bMarks[line]! + state.tShift[line]!, state.eMarks[line]).trimEnd() === '$$';
  if (!isFence(first)) return false;
  let last = first + 1;
  while (last < end && !isFence(last)) last++;
  if (last >= end) return false;
  if (silent) return true;
  state.push('html_block', '', 0).content =
    `<p>${formula(state.getLines(first + 1, last, state.blkIndent, false), true)}</p>`;
  state.line = last + 1;
  return true;
}
parser.block.ruler.before('fence', 'formula_block', formulaBlock, { alt: ['paragraph'] });

// An image's address can carry data out, so a remote one is a link that the reader may follow.
parser.renderer.rules.image = (tokens, index) => {
  const token = tokens[index]!;
  const [source, heading, text] = [token.attrGet('src'), token.attrGet('title') ?? '', token.content].map((value) =>
    escapeHtml(String(value)),
  );
  return /^(?!data:)([a-z][a-z\d+.-]*:|\/\/)/i.test(source!)
    ? `<a class="remote-image" href="${source}">Remote image${text && `: ${text}`}</a>`
    : `<span class="embed" data-target="${source}" data-heading="${heading}">${text}</span>`;
};
