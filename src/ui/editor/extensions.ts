import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdownKeymap, markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { searchKeymap } from '@codemirror/search';
import { EditorSelection, EditorState, type Extension, type Range } from '@codemirror/state';
import { type Command, Decoration, EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { readFrontmatter } from '../../engine/markdown/frontmatter';
import { wikilink } from '../../engine/markdown/links';
import { call } from '../state/engine';

async function completeLink(context: CompletionContext): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/\[\[[^[\]|#\n]*/);
  if (!typed) return null;
  const { pages } = await call('find_pages', { name: typed.text.slice(2) });
  return {
    from: typed.from,
    to: context.pos + (context.state.sliceDoc(context.pos, context.pos + 2) === ']]' ? 2 : 0),
    filter: false,
    options: pages.map(({ title, link, type }) => ({
      label: title,
      detail: type ?? undefined,
      apply: link === title ? `[[${link}]]` : wikilink(link, title),
    })),
  };
}

const surroundWith =
  (mark: string): Command =>
  (view) => {
    view.dispatch(
      view.state.changeByRange(({ from, to }) => ({
        changes: [
          { from, insert: mark },
          { from: to, insert: mark },
        ],
        range: EditorSelection.range(from + mark.length, to + mark.length),
      })),
    );
    return true;
  };

const styles = HighlightStyle.define([
  { tag: tags.heading, fontWeight: '600', fontSize: '1.2em' },
  { tag: tags.strong, fontWeight: '600' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: tags.strikethrough, textDecoration: 'line-through' },
  { tag: [tags.link, tags.url], color: 'var(--accent)' },
  { tag: tags.monospace, fontFamily: 'monospace', fontSize: '0.85em' },
  { tag: [tags.processingInstruction, tags.comment], color: 'var(--muted)' },
]);

const APPARATUS = Decoration.line({ class: 'cm-apparatus' });
const MARKER = Decoration.mark({ class: 'cm-marker' });

/** Frontmatter, citations and their markers are set small, so that the prose stands out. */
const apparatus = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const text = doc.toString();
  const ranges: Range<Decoration>[] = [];
  for (let at = 0, { end } = readFrontmatter(text); end > 1 && at < end; at = doc.lineAt(at).to + 1)
    ranges.push(APPARATUS.range(at));
  for (const { 0: marker, index } of text.matchAll(/\[\^[\w-]+\]:?/g)) {
    const isDefinition = marker.endsWith(':') && doc.lineAt(index).from === index;
    ranges.push(isDefinition ? APPARATUS.range(index) : MARKER.range(index, index + marker.length));
  }
  return Decoration.set(ranges, true);
});

export function markdownEditing(onDone: () => void, onSave: () => void): Extension {
  const running = (action: () => void) => (): boolean => (action(), true);
  return [
    // A stray carriage return then stays in the file as it was.
    EditorState.lineSeparator.of('\n'),
    EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, '\n')),
    // A dropped file becomes a source, as anywhere else in the window, and is not pasted into the page.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
    markdownLanguage,
    history(),
    syntaxHighlighting(styles),
    apparatus,
    autocompletion({ override: [completeLink], icons: false }),
    placeholder('Write here. Type [[ to link a page.'),
    EditorView.lineWrapping,
    EditorView.perLineTextDirection.of(true),
    EditorView.contentAttributes.of({ 'aria-label': 'Page text', spellcheck: 'true' }),
    keymap.of([
      { key: 'Mod-Enter', run: running(onDone) },
      { key: 'Mod-s', run: running(onSave) },
      { key: 'Mod-b', run: surroundWith('**') },
      { key: 'Mod-i', run: surroundWith('*') },
      ...markdownKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
  ];
}
