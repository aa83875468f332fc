import { useSearchParams } from '@solidjs/router';
import { createEffect, createSignal, type JSX, onCleanup } from 'solid-js';
import { Outline } from '../components/outline';
import { Screen } from '../components/screen';
import { listen } from '../state/listen';
import { AgentSettings } from './agents';
import { AppearanceSettings } from './appearance';
import { BackupSection } from './backup';
import { IntakeSettings } from './intake';
import { ModelSettings } from './models';
import { PurposeSettings } from './purpose';
import { SearchSettings } from './search';
import { SpendingSettings } from './spending';
import { StorageSettings } from './storage';
import { WikiSettings } from './wiki';
import './settings.css';

export default function SettingsScreen(): JSX.Element {
  const [params] = useSearchParams<{ heading: string }>();
  const [headings, setHeadings] = createSignal<HTMLElement[]>([], { equals: false });
  // Sections grow as their values arrive, so the one that was asked for is kept in view until the user moves.
  let isSteering = true;
  for (const type of ['wheel', 'pointerdown', 'keydown'] as const) listen(type, () => (isSteering = false), true);
  const watch = (sections: HTMLElement): void => {
    const resizes = new ResizeObserver(() =>
      setHeadings([...sections.querySelectorAll<HTMLElement>('.settings > h2')]),
    );
    resizes.observe(sections);
    onCleanup(() => resizes.disconnect());
  };
  createEffect(() => {
    const wanted = headings().find(({ textContent }) => params.heading && textContent.startsWith(params.heading));
    if (isSteering) wanted?.scrollIntoView();
  });
  return (
    <Screen title="Settings" lede="Models, keys and caps stay in this browser. They never enter the folder.">
      <Outline route="/settings" headings={headings()} />
      <div ref={watch}>
        <ModelSettings />
        <SpendingSettings />
        <SearchSettings />
        <PurposeSettings />
        <WikiSettings />
        <IntakeSettings />
        <AgentSettings />
        <AppearanceSettings />
        <StorageSettings />
        <BackupSection />
      </div>
    </Screen>
  );
}
