import { createSignal, type JSX } from 'solid-js';
import { attempt } from '../state/toasts';
import { openWiki, tab } from '../state/wikis';

export function OtherTab(): JSX.Element {
  const [isWaiting, setWaiting] = createSignal(false);
  const takeOver = (): void => {
    setWaiting(true);
    attempt(() => openWiki(tab().wiki!, { takeOver: true }).finally(() => setWaiting(false)));
  };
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
        <button class="primary large" disabled={isWaiting()} onClick={takeOver}>
          {isWaiting() ? 'Waiting for the other tab…' : 'Take over in this tab'}
        </button>
      </div>
    </main>
  );
}
