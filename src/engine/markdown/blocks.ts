import type { SyntaxNode } from '@lezer/common';
import { type BlockContext, type Line, type MarkdownConfig, parser, Table } from '@lezer/markdown';
import type { Span } from '../text/sentences';

export type BlockKind = 'heading' | 'paragraph' | 'item' | 'table' | 'code' | 'formula' | 'footnote' | 'html';

/** A leaf block. A heading's span is its text alone; an item's is one paragraph of it, without the bullet. */
export interface Block extends Span {
  kind: BlockKind;
  level?: number;
  /** The outermost block quote or callout around it. */
  quote?: Span;
}

const FOOTNOTE_START = /^\[\^[^\]\s]+\]:/;
const startsFootnote = (line: Line): boolean => line.next === 91 && FOOTNOTE_START.test(line.text.slice(line.pos));

const footnotes: MarkdownConfig = {
  defineNodes: [{ name: 'Footnote', block: true }],
  parseBlock: [
    {
      name: 'Footnote',
      before: 'LinkReference',
      endLeaf: (_context, line) => startsFootnote(line),
      parse(context: BlockContext, line: Line): boolean {
        if (!startsFootnote(line)) return false;
        context.addElement(context.elt('Footnote', context.lineStart + line.pos, context.lineStart + line.text.length));
        context.nextLine();
        return true;
      },
    },
  ],
};

const INLINE_PARSERS = ['Escape', 'Entity', 'InlineCode', 'HTMLTag', 'Emphasis', 'HardBreak', 'Link', 'Image'];
const blockParser = parser.configure([Table, footnotes, { remove: INLINE_PARSERS }]);

const LEAVES: Record<string, BlockKind> = {
  Table: 'table',
  FencedCode: 'code',
  CodeBlock: 'code',
  Footnote: 'footnote',
  HTMLBlock: 'html',
};

/** Blanks the lines that git puts around a conflict, which would join a claim or make a heading of it. */
function withoutConflictMarkers(text: string): string {
  if (!/^<{7} /m.test(text)) return text;
  return text.replace(/^(?:<{7} .*|={7}|>{7} .*|\|{7}.*)$/gm, (line) => ' '.repeat(line.length));
}

/** The leaf blocks of Markdown from offset `from`, in order. Comments and rules are left out. */
export function blocksOf(text: string, from: number = 0): Block[] {
  const body = withoutConflictMarkers(text.slice(from)).replaceAll('\r', ' ');
  const blocks: Block[] = [];

  const add = (kind: BlockKind, start: number, end: number, extra: Partial<Block>): void => {
    const content = body.slice(start, end);
    const span = { start: from + end - content.trimStart().length, end: from + start + content.trimEnd().length };
    if (span.end > span.start) blocks.push({ kind, ...span, ...extra });
  };

  const visit = (parent: SyntaxNode, quote: Span | undefined): void => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      const { name, from: start, to: end } = node;
      const within = quote ? { quote } : {};
      if (name === 'Paragraph') {
        const isFormula =
          body.startsWith('$$', start) &&
          body
            .slice(start + 2, end)
            .trimEnd()
            .endsWith('$$');
        add(isFormula ? 'formula' : parent.name === 'ListItem' ? 'item' : 'paragraph', start, end, within);
      } else if (/Heading\d$/.test(name)) {
        const marks = node.getChildren('HeaderMark');
        const opening = name.startsWith('ATX') ? marks.shift()!.to : start;
        add('heading', opening, marks[0]?.from ?? end, { level: Number(name.at(-1)), ...within });
      } else if (LEAVES[name]) add(LEAVES[name], start, end, within);
      else visit(node, quote ?? (name === 'Blockquote' ? { start: from + start, end: from + end } : undefined));
    }
  };

  visit(blockParser.parse(body).topNode, undefined);
  return blocks;
}

const HTML_CLOSERS = ['-->', '</script>', '</pre>', '</style>', '?>', ']]>'];

/** The line that ends a fence or an HTML block which is open at the end of `text`, and would swallow what is added. */
export function closingLine(text: string, blocks: Block[]): string | undefined {
  const last = blocks.at(-1);
  if (last?.kind === 'footnote' && !text.slice(last.end).trim()) return undefined;
  const fence = last?.kind === 'code' ? (/^(`{3,}|~{3,})/.exec(text.slice(last.start))?.[0] ?? []) : [];
  const closes = (line: string): boolean => {
    const final = blocksOf(`${text}\n${line}\n\n[^probe]: x`).at(-1);
    return final?.kind === 'footnote' && final.start > text.length;
  };
  return ['', fence, HTML_CLOSERS].flat().find(closes) || undefined;
}
