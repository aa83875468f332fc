import { type JSX, Show } from 'solid-js';
import { query } from '../state/query';
import { shared } from './shared';

/** How many shares, and files that appeared or changed in `sources/`, wait for the user. */
export function WaitingBadge(): JSX.Element {
  const files = query('count_waiting_files', () => ({}));
  const count = (): number => shared().length + (files()?.count ?? 0);
  return (
    <Show when={count() > 0}>
      <span class="badge warn" aria-hidden="true">
        {count()}
      </span>
    </Show>
  );
}
