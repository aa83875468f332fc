import { HashRouter, type RouteSectionProps } from '@solidjs/router';
import Command from 'lucide-solid/icons/command';
import Menu from 'lucide-solid/icons/menu';
import { createEffect, createSignal, ErrorBoundary, type JSX, lazy, on, onCleanup, onMount, Show } from 'solid-js';
import { failureOf } from '../engine/errors';
import { linkAgents } from './agents/agent-links';
import { Modals } from './components/modals';
import { Screen } from './components/screen';
import { CiteSelection } from './editor/cite-selection';
import { recallDrafts } from './editor/unsaved';
import { EvidencePanel } from './evidence/evidence-panel';
import { followEvidence } from './evidence/focus';
import { Palette } from './palette/palette';
import { bindShortcuts } from './palette/shortcuts';
import { setPaletteText } from './palette/state';
import { SCREENS } from './screens';
import { finishSignIn } from './settings/openrouter';
import { Activity } from './shell/activity';
import { Navigation, TabBar } from './shell/navigation';
import { keepScrollPositions } from './shell/scrolling';
import { SourceIntake } from './sources/add-sources';
import { engine } from './state/engine';
import { evidence, showEvidence } from './state/evidence';
import { listen } from './state/listen';
import { attempt } from './state/toasts';
import { tab } from './state/wikis';
import { ApprovalDialog } from './workflows/approval-dialog';
import './styles/workspace.css';
import './styles/components.css';
import './shell/navigation.css';
import './styles/floating.css';
import './styles/prose.css';

const HoverPreview = lazy(() => import('./reading/hover-preview'));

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
  linkAgents();
  recallDrafts();
  onCleanup(() => showEvidence(undefined));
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
      <Modals />
      <Palette />
      <ApprovalDialog />
      <SourceIntake />
      <CiteSelection />
      <HoverPreview />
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
