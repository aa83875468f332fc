import { createSignal, For, type JSX, Show } from 'solid-js';
import { baseName } from '../../engine/folder/paths';
import { plural } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import type { Consent } from '../state/adding';
import { costText } from '../state/format';
import { ExtractedText } from './extracted-text';

/** The estimate and the extracted text, before anything is spent. */
export default function ConsentDialog(props: { consent: Consent }): JSX.Element {
  const { paths, estimate, settle } = props.consent;
  const [shown, setShown] = createSignal(paths[0]!);
  const cost = costText(estimate.inputTokens + estimate.outputTokens, estimate.dollars);
  return (
    <Dialog
      title={`Compile ${plural(paths.length, 'source')}?`}
      onCancel={() => settle(false)}
      onSubmit={() => settle(true)}
    >
      <p>
        {estimate.calls > 0
          ? `This takes about ${plural(estimate.calls, 'model call')}: ${cost}.`
          : `This costs nothing${estimate.isLarge ? ', but so much text takes a while and makes many claims' : ''}.`}{' '}
        Sources can be searched without it.
      </p>
      <Show when={paths.length > 1}>
        <label>
          Preview
          <select onChange={({ currentTarget }) => setShown(currentTarget.value)}>
            <For each={paths}>{(path) => <option value={path}>{baseName(path)}</option>}</For>
          </select>
        </label>
      </Show>
      <div class="text-preview" role="region" aria-label="Extracted text" tabindex="0">
        <Show when={shown()} keyed>
          {(path) => <ExtractedText path={path} />}
        </Show>
      </div>
      <div class="row actions">
        <button type="button" class="quiet" onClick={() => settle(false)}>
          Cancel
        </button>
        <button class="primary">Compile</button>
      </div>
    </Dialog>
  );
}
