import { type JSX, Show } from 'solid-js';
import { query } from '../state/query';

export function ReviewBadge(): JSX.Element {
  const waiting = query('review_count', () => ({}));
  return (
    <Show when={waiting()?.count}>{(count) => <span class="badge warn">{count().toLocaleString('en')}</span>}</Show>
  );
}
