import { createSignal, For, type JSX, onMount, type ParentProps, Show } from 'solid-js';
import { failureOf } from '../../engine/errors';
import type { PurgeReport } from '../../engine/lint/purge';
import type { Status } from '../../engine/store/events';
import { plural } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import { DiffView } from '../components/diff-view';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { actorName, commit, openDialog, type ReviewDialog } from './actions';
import './review.css';

type Of<Kind> = Extract<ReviewDialog, { kind: Kind }>;

const STATUSES: Status[] = ['draft', 'active', 'contradicted', 'stale', 'archived'];
const close = (): void => openDialog(undefined);

function Form(
  props: ParentProps<{ title: string; action: string; onSubmit: (fields: Record<string, string>) => void }>,
): JSX.Element {
  const submit = (fields: Record<string, string>): void => {
    props.onSubmit(fields);
    close();
  };
  return (
    <Dialog title={props.title} onCancel={close} onSubmit={submit}>
      {props.children}
      <div class="row actions">
        <button type="button" class="quiet" onClick={close}>
          Cancel
        </button>
        <button class="primary">{props.action}</button>
      </div>
    </Dialog>
  );
}

function ScopeDialog({ id, sides }: Of<'scope'>): JSX.Element {
  const keep = ({ 0: first = '', 1: second = '' }: Record<string, string>): void =>
    commit('Both sides are kept.', () => call('resolve_dispute', { id, outcome: 'scope', scopes: [first, second] }));
  return (
    <Form title="Keep both sides" action="Keep both" onSubmit={keep}>
      <p>Say where each one holds. Your words go on the page beside it.</p>
      <For each={sides}>
        {(text, at) => (
          <label>
            <span dir="auto">{text}</span>
            <input
              name={String(at())}
              required
              maxlength="300"
              placeholder="Such as: by the builder's count"
              dir="auto"
            />
          </label>
        )}
      </For>
    </Form>
  );
}

function PageDialog({ path }: Of<'page'>): JSX.Element {
  const standing = query(
    'page_standing',
    () => ({ page: path }),
    () => undefined,
  );
  const listOf = (text: string = ''): string[] => text.split(',').flatMap((item) => item.trim() || []);
  const save = ({ title, type, tags, aliases, status, reason }: Record<string, string>): void => {
    const was = standing()!;
    const given = { title, type: type || undefined, tags: listOf(tags), aliases: listOf(aliases) };
    const changed = Object.entries(given).filter(
      ([key, value]) => value && JSON.stringify(value) !== JSON.stringify(was[key as keyof typeof given]),
    );
    if (changed.length > 0)
      commit('The details are saved.', () => call('edit_metadata', { page: path, ...Object.fromEntries(changed) }));
    if (status && status !== (was.isPinned ? was.status : 'auto'))
      commit('The status is set.', () => call('set_status', { page: path, status: status as Status, reason }));
  };
  return (
    <Show when={standing()} keyed>
      {(page) => (
        <Form title="Status and details" action="Save" onSubmit={save}>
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
                <select name="status">
                  <option value="auto">Automatic{page.isPinned || !page.status ? '' : `: ${page.status}`}</option>
                  <For each={[...new Set([...STATUSES, ...(page.status ? [page.status] : [])])]}>
                    {(status) => <option selected={page.isPinned && status === page.status}>{status}</option>}
                  </For>
                </select>
              </label>
              <label>
                Reason for a new status <input name="reason" maxlength="500" dir="auto" />
              </label>
            </Show>
          </div>
          <ol class="steps" aria-label="Earlier statuses">
            <For each={page.transitions.slice(-8)}>
              {({ to, reason, actor, at }) => (
                <li>
                  <strong>{to}</strong> {reason}{' '}
                  <small>{[at && dateTime(at), actorName(actor)].filter(Boolean).join(' · ')}</small>
                </li>
              )}
            </For>
          </ol>
        </Form>
      )}
    </Show>
  );
}

function Paths(props: { lede: string; paths: string[] }): JSX.Element {
  return (
    <Show when={props.paths.length > 0}>
      <div>
        <p>{props.lede}</p>
        <pre class="verbatim note">{props.paths.join('\n')}</pre>
      </div>
    </Show>
  );
}

function PurgeDialog({ finding }: Of<'purge'>): JSX.Element {
  const [report, setReport] = createSignal<PurgeReport & { isDone: boolean }>();
  const [problem, setProblem] = createSignal<string>();
  const [isBusy, setBusy] = createSignal(false);
  const step = async ({ text }: Record<string, string>): Promise<void> => {
    if (report()?.isDone) return close();
    const dryRun = !report();
    setBusy(true);
    setProblem(undefined);
    await call('purge', { finding, text, dryRun }).then(
      (result) => setReport({ ...result, isDone: !dryRun }),
      (error: unknown) => setProblem(failureOf(error).message),
    );
    setBusy(false);
  };
  onMount(() => finding && void step({}));
  return (
    <Dialog title="Purge" onCancel={close} onSubmit={(fields) => void step(fields)}>
      <p>
        This blacks the text out of pages, your notes, extracted text, history, chats and caches. It cannot be undone.
      </p>
      <Show when={!finding}>
        <label>
          The exact text
          <input name="text" required minlength="6" autocomplete="off" onInput={() => setReport(undefined)} />
        </label>
      </Show>
      <Show when={problem()}>
        <p class="note bad" role="alert">
          {problem()}
        </p>
      </Show>
      <Show when={report()}>
        {(found) => (
          <>
            <Paths
              lede={`${found().isDone ? 'Scrubbed from' : 'It will be scrubbed from'} ${plural(found().scrubbed.length, 'file')}:`}
              paths={found().scrubbed}
            />
            <Paths lede="These still hold it, and are for you to edit or delete:" paths={found().remaining} />
            <Paths lede="These archives may hold it too:" paths={found().unsearched} />
            <p class="muted">Copies in git or in a backup are beyond Ibid's reach. If it is a key, revoke it.</p>
          </>
        )}
      </Show>
      <div class="row actions">
        <Show when={!report()?.isDone}>
          <button type="button" class="quiet" onClick={close}>
            Cancel
          </button>
        </Show>
        <button class="primary" disabled={isBusy()}>
          {!report() ? 'Find it' : report()!.isDone ? 'Close' : 'Purge for good'}
        </button>
      </div>
    </Dialog>
  );
}

export default function Dialogs({ open }: { open: ReviewDialog }): JSX.Element {
  switch (open.kind) {
    case 'edits':
      return (
        <Form title={open.title} action={open.action} onSubmit={open.run}>
          <p>{open.message}</p>
          <DiffView edits={open.edits} />
        </Form>
      );
    case 'claim':
      return (
        <Form
          title="Edit the claim"
          action="Save"
          onSubmit={({ text = '' }) => commit('The claim is edited.', () => call('edit_claim', { id: open.id, text }))}
        >
          <label>
            Wording
            <textarea name="text" rows="4" required dir="auto" value={open.text} />
            <small>It keeps its evidence, and becomes yours: Ibid checks it, and never rewrites it.</small>
          </label>
        </Form>
      );
    case 'scope':
      return ScopeDialog(open);
    case 'page':
      return PageDialog(open);
    case 'purge':
      return PurgeDialog(open);
  }
}
