import { createSignal } from 'solid-js';
import { listShared, onInboxChange, type Shared } from '../../engine/sources/inbox';
import { attempt } from '../state/toasts';

const [shared, setShared] = createSignal<Shared[]>([]);

/** What waits in the share inbox. */
export { shared };

export async function reloadShared(): Promise<void> {
  setShared(await listShared());
}

onInboxChange(() => attempt(reloadShared));
