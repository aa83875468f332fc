import { createSignal, type JSX, Show } from 'solid-js';
import { baseName } from '../../engine/folder/paths';
import type { ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import { Select } from '../components/select';
import { costText } from '../state/format';
import { ExtractedText } from './extracted-text';

/** The estimate and the extracted text, before anything is spent. */
export function ConsentDialog(props: {
  paths: string[];
  estimate: ResultOf<'estimate'>;
  close: (isGiven?: true) => void;
}): JSX.Element {
  const { paths, estimate, close } = props;
  const [shown, setShown] = createSignal(paths[0]!);
  const cost = costText(estimate.inputTokens + estimate.outputTokens, estimate.dollars);
  return (
    <Dialog
      title={`Compile ${plural(paths.length, 'source')}?`}
      action="Compile"
      submit={() => close(true)}
      close={close}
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
          <Select options={Object.fromEntries(paths.map((path) => [path, baseName(path)]))} onChange={setShown} />
        </label>
      </Show>
      <div class="text-preview" role="region" aria-label="Extracted text" tabindex="0">
        <Show when={shown()} keyed>
          {(path) => <ExtractedText path={path} />}
        </Show>
      </div>
    </Dialog>
  );
}
