import { parser, Strikethrough } from '@lezer/markdown';
import { decodeHTML } from 'entities';
import { foldSpace } from '../text/words';
import { lineCitationsIn } from './line-citations';
import { splice } from './splice';

const inlineParser = parser.configure([Strikethrough]);
const HAS_MARKUP = /[\\*_[<`&~]/;
const WIKILINK = /(?<!\\)!?\[\[(?:[^\]|\n]{1,300}\|)?((?:\\.|[^\]\n\\]){1,300})\]\]/g;
const FOOTNOTE_MARK = /(?<!\\)\[\^[^\]\s]{1,40}\]/g;
const HIGHLIGHT = /(?<![\w\\=`])==([^\s=](?:[^=`\n]{0,500}[^\s=\\])?)==(?![\w=])/g;
/** The parser's time is quadratic in links that never close, so a very long text is read in parts, cut at a space. */
const STRETCH = /[^]{1,3000}(?=\s|$)|(?:\\.|[^]){1,3000}/g;
const HIDDEN = /^(EmphasisMark|Strikethrough|CodeMark|Comment|ProcessingInstruction|Image)$/;
const HTML_ELEMENT =
  /^<\/?(a|b|i|u|p|s|br|em|div|img|kbd|sub|sup|span|code|mark|font|small|strong|center|h\d|t[drh]|table|tbody|thead|[uo]l|li|details|summary|script|style|iframe|svg)\b/i;

/** Replaces each wikilink by its label. */
export function unlinked(markdown: string): string {
  return markdown.replace(WIKILINK, '$1');
}

function textOfTag(tag: string): string {
  if (/^<(br|\/t[dh]|\/p|\/li)/i.test(tag)) return ' ';
  return /^<sup/i.test(tag) ? '^' : '';
}

function withoutInlineMarkup(text: string): string {
  let plain = '';
  let copied = 0;
  const replace = (start: number, end: number, replacement: string = ''): void => {
    if (start < copied) return;
    plain += text.slice(copied, start) + replacement;
    copied = end;
  };
  // The leading letter keeps the text from being read as a list, heading or other block.
  const lead = 'x ';
  inlineParser.parse(lead + text.replace(/[\r\n]/g, ' ')).iterate({
    enter({ name, from, to, node }) {
      const [start, end] = [from - lead.length, to - lead.length];
      if (HIDDEN.test(name)) replace(start, end);
      else if (name === 'Escape') replace(start, start + 1);
      else if (name === 'Entity') replace(start, end, decodeHTML(text.slice(start, end)));
      else if (name === 'HTMLTag' && HTML_ELEMENT.test(text.slice(start, end))) {
        replace(start, end, textOfTag(text.slice(start, end)));
      } else if (name === 'LinkMark' && node.parent?.getChild('URL')) {
        const closesLabel = text[start] === ']';
        replace(start, closesLabel ? node.parent.to - lead.length : end);
      }
    },
  });
  return plain + text.slice(copied);
}

/** What a reader sees of inline Markdown, on one line. What its author struck out is no longer said. */
export function plainText(markdown: string): string {
  const unquoted = markdown.replace(/\n[ \t]*(?:>[ \t]?)+/g, '\n').replace(HIGHLIGHT, '$1');
  if (!HAS_MARKUP.test(unquoted)) return foldSpace(unquoted);
  const citations = lineCitationsIn(unquoted).map((span) => ({ ...span, insert: '' }));
  const text = unlinked(splice(unquoted, citations)).replace(FOOTNOTE_MARK, '');
  return foldSpace(HAS_MARKUP.test(text) ? text.replace(STRETCH, withoutInlineMarkup) : text);
}

/** The cells of a pipe table, as Markdown, without its delimiter row. */
export function tableRows(table: string): string[][] {
  return table
    .split('\n')
    .filter((_line, index) => index !== 1)
    .map((line) =>
      line
        .trim()
        .replace(/^\||(?<!\\)\|$/g, '')
        .split(/(?<!\\)\|/)
        .map((cell) => cell.trim()),
    );
}
