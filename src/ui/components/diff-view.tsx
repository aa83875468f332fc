import { type ChangeObject, diffArrays, structuredPatch } from 'diff';
import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import type { Edit } from '../../engine/store/history';
import { UNSPACED } from '../../engine/text/words';
import { ShowMore } from './paged-list';
import './diff.css';

interface Run {
  isChanged: boolean;
  parts: Pick<ChangeObject<string>, 'value' | 'added' | 'removed'>[];
}

/** A word keeps its punctuation, or single brackets would be matched across the passage. */
const TOKEN = new RegExp(`[${UNSPACED}]|[^\\s${UNSPACED}]+|\\s`, 'gu');
const FILES_AT_ONCE = 20;
/** Beyond this many edited words, a passage has been rewritten, and reads better as a whole. */
const MAX_WORD_EDITS = 60;

function changedParts(before: string, after: string): Run['parts'] {
  const words = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MAX_WORD_EDITS });
  return (
    words?.map(({ value, added, removed }) => ({ value: value.join(''), added, removed })) ?? [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ]
  ).filter(({ value }) => value);
}

/** A paragraph is one line, so the changes within neighbouring lines are shown word by word. */
function hunksOf({ before, after }: Edit): Run[][] {
  const [old, fresh] = [before, after].map((text) => (text ?? '').replaceAll('\r\n', '\n'));
  return structuredPatch('', '', old!, fresh!, '', '', { context: 1 }).hunks.map(({ lines }) => {
    const groups: string[][] = [];
    for (const line of lines.filter((each) => each[0] !== '\\')) {
      if (groups.length > 0 && (groups.at(-1)![0]![0] === ' ') === (line[0] === ' ')) groups.at(-1)!.push(line);
      else groups.push([line]);
    }
    return groups.map((group): Run => {
      const side = (mark: string): string =>
        group.flatMap((line) => (line[0] === mark ? `${line.slice(1)}\n` : [])).join('');
      return group[0]![0] === ' '
        ? { isChanged: false, parts: [{ value: side(' '), added: false, removed: false }] }
        : { isChanged: true, parts: changedParts(side('-'), side('+')) };
    });
  });
}

function FileDiff(props: { edit: Edit }): JSX.Element {
  const hunks = createMemo(() => hunksOf(props.edit));
  return (
    <figure class="diff">
      <figcaption class="row">
        <span>{props.edit.path}</span>
        <Show when={props.edit.before === null || props.edit.after === null}>
          <span class="badge">{props.edit.before === null ? 'New' : 'Deleted'}</span>
        </Show>
      </figcaption>
      <For each={hunks()} fallback={<div class="hunk muted">No line differs.</div>}>
        {(runs) => (
          <div class="hunk">
            <For each={runs}>
              {({ isChanged, parts }) => (
                <div classList={{ changed: isChanged }} dir="auto">
                  <For each={parts}>
                    {({ value, added, removed }) => (added ? <ins>{value}</ins> : removed ? <del>{value}</del> : value)}
                  </For>
                </div>
              )}
            </For>
          </div>
        )}
      </For>
    </figure>
  );
}

/** What some edits do to their files. */
export function DiffView(props: { edits: Edit[] }): JSX.Element {
  const [shown, setShown] = createSignal(FILES_AT_ONCE);
  return (
    <div class="diffs" tabindex="0" role="group" aria-label="The edits">
      <For each={props.edits.slice(0, shown())}>{(edit) => <FileDiff edit={edit} />}</For>
      <ShowMore left={props.edits.length - shown()} onClick={() => setShown(shown() + FILES_AT_ONCE)} />
    </div>
  );
}
