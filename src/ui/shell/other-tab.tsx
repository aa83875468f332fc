import type { JSX } from 'solid-js';
import { showFailure } from '../state/toasts';
import { openWiki, tab } from '../state/wikis';
import { createWork } from '../state/work';

export function OtherTab(): JSX.Element {
  const takingOver = createWork(showFailure);
  return (
    <main class="start">
      <p class="brand">
        <img src="icon.svg" alt="" width="32" height="32" /> Ibid
      </p>
      <h1>Ibid is open in another tab.</h1>
      <p class="pitch">
        One tab works at a time. If you take over, the other finishes saving first, and no work is lost.
      </p>
      <div class="row">
        <button
          class="primary large"
          disabled={takingOver.isBusy()}
          onClick={() => void takingOver.run(() => openWiki(tab().wiki!, { takeOver: true }))}
        >
          {takingOver.isBusy() ? 'Waiting for the other tab…' : 'Take over in this tab'}
        </button>
      </div>
    </main>
  );
}
