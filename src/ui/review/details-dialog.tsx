import { Show } from 'solid-js';
import type { Status } from '../../engine/store/events';
import { Dialog } from '../components/dialog';
import { itemsOf } from '../components/form';
import { openModal } from '../components/modals';
import { Select } from '../components/select';
import { Steps } from '../components/steps';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { announceChange } from '../state/undo';

const STATUSES: Status[] = ['draft', 'active', 'contradicted', 'stale', 'archived'];
const STEPS_SHOWN = 8;

/** Edits a page's title, type, tags, aliases and status. */
export async function editDetails(path: string): Promise<void> {
  const page = await call('page_standing', { page: path });
  const pinned = page.isPinned ? page.status : '';
  const save = async ({ title, type, tags, aliases, status = pinned ?? '', reason }: Fields): Promise<void> => {
    const given = { title, type: type || undefined, tags: itemsOf(tags), aliases: itemsOf(aliases) };
    const changed = Object.entries(given).filter(
      ([key, value]) => value && JSON.stringify(value) !== JSON.stringify(page[key as keyof typeof given]),
    );
    if (changed.length > 0) {
      const { change } = await call('edit_metadata', { page: path, ...Object.fromEntries(changed) });
      announceChange('The details are saved.', change);
    }
    if (status !== pinned) {
      const { change } = await call('set_status', { page: path, status: (status as Status) || 'auto', reason });
      announceChange('The status is set.', change);
    }
  };
  await openModal((close) => (
    <Dialog title="Status and details" action="Save" draft={`details ${path}`} submit={save} close={close}>
      <div class="fields">
        <label>
          Title <input name="title" value={page.title} required dir="auto" />
        </label>
        <label>
          Type <input name="type" value={page.type ?? ''} />
        </label>
        <label>
          Tags, with commas between <input name="tags" value={page.tags.join(', ')} dir="auto" />
        </label>
        <label>
          Aliases, with commas between <input name="aliases" value={page.aliases.join(', ')} dir="auto" />
        </label>
        <Show when={page.type !== 'decision'}>
          <label>
            Status
            <Select
              name="status"
              none={pinned || !page.status ? 'Automatic' : `Automatic: ${page.status}`}
              options={pinned ? [...STATUSES, pinned] : STATUSES}
              value={pinned ?? ''}
            />
          </label>
          <label>
            Reason for a new status <input name="reason" maxlength="500" dir="auto" />
          </label>
        </Show>
      </div>
      <Steps
        label="Earlier statuses"
        steps={page.transitions
          .slice(-STEPS_SHOWN)
          .map(({ to, reason, at, actor }) => ({ step: to, detail: reason, at, actor }))}
      />
    </Dialog>
  ));
}
