/** The text around a quote, set as its source is: with headings, lists, tables and code. All of it stays text. */
import { type JSX, onMount } from 'solid-js';
import { unescapeMarkdown } from '../../engine/markdown/inert';
import type { QuoteInPlace } from '../../engine/sources/evidence';

export function Excerpt(props: { place: QuoteInPlace }): JSX.Element {
  const { before, match, after, format } = props.place;
  const text = before + match + after;
  const [from, to] = [before.length, before.length + match.length];

  const marked = (piece: string, at: number, read: (part: string) => string = (part) => part): JSX.Element => {
    const [start, end] = [from, to].map((offset) => Math.min(piece.length, Math.max(0, offset - at))) as [
      number,
      number,
    ];
    return [
      read(piece.slice(0, start)),
      end > start && <mark>{read(piece.slice(start, end))}</mark>,
      read(piece.slice(end)),
    ];
  };
  const table = (rows: string, at: number): JSX.Element => (
    <div class="scrolls">
      <table>
        <tbody>
          {[...rows.matchAll(/^(?![|\s:-]+$)\|(.*)$/gm)].map((row) => (
            <tr>
              {[...row[1]!.matchAll(/((?:\\.|[^\\|])*)\|/g)].map((cell) => (
                <td>{marked(cell[1]!, at + row.index + 1 + cell.index, unescapeMarkdown)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
  const block = ({ 0: whole, 2: opening, 3: code, index }: RegExpExecArray): JSX.Element => {
    if (code !== undefined) return <pre>{marked(code, index + whole.indexOf(opening!) + opening!.length)}</pre>;
    if (/^\|.*\|$/m.test(whole) && whole.startsWith('|')) return table(whole, index);
    const marks = /^#{1,6} /.exec(whole)?.[0];
    if (marks && !whole.includes('\n')) return <h3>{marked(whole.slice(marks.length), index + marks.length)}</h3>;
    return <p classList={{ code: format === 'code' && /^\s|[;{}]$/m.test(whole) }}>{marked(whole, index)}</p>;
  };

  const reveal = (view: HTMLElement): void =>
    onMount(() => view.querySelector('mark')?.scrollIntoView({ block: 'center' }));
  const blocks = /(`{3,})(\w+\n)([\s\S]*?)(?:\n\1|$)|(?:.+\n?)+/g;
  return (
    <div class="excerpt set" dir="auto" ref={reveal}>
      {[...text.matchAll(blocks)].map((found) => block(Object.assign(found, { 0: found[0].trimEnd() })))}
    </div>
  );
}
