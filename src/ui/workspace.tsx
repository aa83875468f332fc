import { HashRouter, type RouteSectionProps } from '@solidjs/router';
import Menu from 'lucide-solid/icons/menu';
import { createEffect, createSignal, For, type JSX, on, onCleanup, onMount, Show } from 'solid-js';
import { Activity } from './components/activity';
import { EvidencePanel } from './components/evidence-panel';
import { Navigation } from './components/navigation';
import { QuestionDialog } from './components/question-dialog';
import { OVERLAYS, SCREENS } from './routes';
import { finishSignIn } from './settings/openrouter';
import { engine } from './state/engine';
import { evidence, showEvidence } from './state/evidence';
import { attempt } from './state/toasts';
import { tab } from './state/wikis';
import './styles/workspace.css';
import './styles/reading.css';

function Layout(props: RouteSectionProps): JSX.Element {
  const [isMenuOpen, setMenuOpen] = createSignal(false);
  let main: HTMLElement | undefined;
  createEffect(
    on(
      () => props.location.pathname,
      () => {
        setMenuOpen(false);
        showEvidence(undefined);
        main?.scrollTo(0, 0);
      },
    ),
  );
  const listening = new AbortController();
  onCleanup(() => listening.abort());
  // The folder's observer drops some events, and an edit elsewhere is usually followed by a return to this window.
  window.addEventListener('focus', () => void engine().rescan(), { signal: listening.signal });
  window.addEventListener('keydown', (event) => event.key === 'Escape' && showEvidence(undefined), {
    signal: listening.signal,
  });
  onMount(() => attempt(finishSignIn));

  return (
    <div class="workspace" classList={{ 'menu-open': isMenuOpen(), 'with-evidence': !!evidence() }}>
      <header class="top-bar">
        <button class="icon" aria-label="Menu" aria-expanded={isMenuOpen()} onClick={() => setMenuOpen(!isMenuOpen())}>
          <Menu />
        </button>
        <strong>{tab().wiki?.name}</strong>
      </header>
      <Navigation />
      <div class="scrim" onClick={() => setMenuOpen(false)} />
      <main ref={(element) => (main = element)}>{props.children}</main>
      <Show when={evidence()}>{(shown) => <EvidencePanel evidence={shown()} />}</Show>
      <Activity />
      <QuestionDialog />
      <For each={OVERLAYS}>{(Overlay) => <Overlay />}</For>
    </div>
  );
}

export function Workspace(): JSX.Element {
  return (
    <HashRouter root={Layout} explicitLinks>
      {SCREENS}
    </HashRouter>
  );
}
