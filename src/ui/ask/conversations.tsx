import Trash from 'lucide-solid/icons/trash';
import { type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { PagedList } from '../components/paged-list';
import { askUser } from '../components/question-dialog';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { withParameters } from '../state/routes';
import { attempt } from '../state/toasts';

async function remove(conversation: string, title: string): Promise<void> {
  const message = `“${title}” goes for good. This cannot be undone.`;
  if (await askUser({ title: 'Delete this conversation?', message, choices: ['Delete'] }))
    await call('delete_conversation', { conversation });
}

export function Conversations(): JSX.Element {
  const listed = query('list_conversations', () => ({}), ['conversations', 'changed']);

  return (
    <Show when={listed()?.conversations.length}>
      <h2>Earlier conversations</h2>
      <PagedList class="list conversations" each={listed()!.conversations} step={20}>
        {({ id, title, at, turns }) => (
          <li class="row spread">
            <a dir="auto" href={`#${withParameters('/ask', { c: id })}`}>
              {title}
            </a>
            <small>
              {plural(turns, 'turn')} · {dateTime(at)}
            </small>
            <button class="icon" aria-label={`Delete “${title}”`} onClick={() => attempt(() => remove(id, title))}>
              <Trash />
            </button>
          </li>
        )}
      </PagedList>
    </Show>
  );
}
