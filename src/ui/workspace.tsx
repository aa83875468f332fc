import { HashRouter, type RouteSectionProps } from '@solidjs/router';
import Command from 'lucide-solid/icons/command';
import Menu from 'lucide-solid/icons/menu';
import {
  createEffect,
  createMemo,
  createSignal,
  ErrorBoundary,
  For,
  type JSX,
  on,
  onCleanup,
  onMount,
  Show,
} from 'solid-js';
import { failureOf } from '../engine/errors';
import { Activity } from './shell/activity';
import { EvidencePanel } from './evidence/evidence-panel';
import { Navigation, TabBar } from './shell/navigation';
import { QuestionDialog } from './shell/question-dialog';
import { Screen } from './components/screen';
import { bindShortcuts } from './palette/shortcuts';
import { OVERLAYS, SCREENS } from './routes';
import { finishSignIn } from './settings/openrouter';
import { engine } from './state/engine';
import { evidence, showEvidence } from './state/evidence';
import { listen } from './state/listen';
import { setPaletteText } from './state/palette';
import { keepScrollPositions } from './state/scrolling';
import { attempt } from './state/toasts';
import { tab } from './state/wikis';
import './styles/workspace.css';
import './shell/navigation.css';
import './styles/floating.css';
import './styles/reading.css';
import './reading/page.css';

function Broken(props: { error: unknown }): JSX.Element {
  return (
    <Screen title="This screen failed" failure={failureOf(props.error)}>
      <p>Your wiki is not affected. Reloading also fetches any part of Ibid that did not arrive.</p>
      <button class="primary" onClick={() => location.reload()}>
        Reload
      </button>
    </Screen>
  );
}

/** The keyboard follows the evidence into its panel, and returns to where it was when that closes. */
function followEvidence(): void {
  const isOpen = createMemo(() => !!evidence());
  createEffect(() => {
    if (!isOpen()) return;
    const opener = document.activeElement as HTMLElement | null;
    const panel = document.querySelector<HTMLElement>('aside.evidence');
    if (panel) panel.tabIndex = -1;
    panel?.focus();
    // The text is narrower or shorter now, so the claim may have left the view.
    document.querySelector('main .selected')?.scrollIntoView({ block: 'nearest' });
    onCleanup(() => opener?.focus({ preventScroll: true }));
  });
}

function Layout(props: RouteSectionProps): JSX.Element {
  const [isMenuOpen, setMenuOpen] = createSignal(false);
  let main: HTMLElement | undefined;
  let retry: (() => void) | undefined;
  const route = (): string => props.location.pathname;
  createEffect(
    on(route, (_route, previous) => {
      setMenuOpen(false);
      showEvidence(undefined);
      retry?.();
      // Keys then scroll the new screen, and a screen reader starts at it. A screen may focus a field of its own.
      if (previous !== undefined && !main!.contains(document.activeElement)) main!.focus({ preventScroll: true });
    }),
  );
  // The folder's observer drops some events, and an edit elsewhere is usually followed by a return to this window.
  const rescan = (): void => void engine().rescan();
  window.addEventListener('focus', rescan);
  onCleanup(() => window.removeEventListener('focus', rescan));
  listen('keydown', (event) => {
    if (event.key !== 'Escape' || document.querySelector('dialog[open]')) return;
    showEvidence(undefined);
    setMenuOpen(false);
  });
  bindShortcuts();
  followEvidence();
  onMount(() => {
    keepScrollPositions(main!, route);
    attempt(finishSignIn);
  });
  const broken = (error: unknown, reset: () => void): JSX.Element => {
    retry = () => ((retry = undefined), reset());
    return <Broken error={error} />;
  };

  return (
    <div class="workspace" classList={{ 'menu-open': isMenuOpen(), 'with-evidence': !!evidence() }}>
      <button class="skip" onClick={() => main!.focus()}>
        Skip to the content
      </button>
      <header class="top-bar">
        <button class="icon" aria-label="Menu" aria-expanded={isMenuOpen()} onClick={() => setMenuOpen(!isMenuOpen())}>
          <Menu />
        </button>
        <strong dir="auto">{tab().wiki?.name}</strong>
        <button class="icon" aria-label="Find or do" onClick={() => setPaletteText('')}>
          <Command />
        </button>
      </header>
      <Navigation />
      <div class="scrim" onClick={() => setMenuOpen(false)} />
      <main data-route={route()} tabindex="0" ref={(element) => (main = element)}>
        <ErrorBoundary fallback={broken}>{props.children}</ErrorBoundary>
      </main>
      <Show when={evidence()}>{(shown) => <EvidencePanel evidence={shown()} />}</Show>
      <TabBar />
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
