import { useSearchParams } from '@solidjs/router';
import { createEffect, createSignal, For, type JSX, onCleanup } from 'solid-js';
import { Screen } from '../components/screen';
import { Outline } from '../reading/outline';
import { SETTINGS } from '../routes';
import { listen } from '../state/listen';

export default function SettingsScreen(): JSX.Element {
  const [params] = useSearchParams<{ heading: string }>();
  const [headings, setHeadings] = createSignal<HTMLElement[]>([], { equals: false });
  // Sections load and grow one by one, so the one that was asked for is kept in view until the user moves.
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
        <For each={SETTINGS}>{({ component: Section }) => <Section />}</For>
      </div>
    </Screen>
  );
}
