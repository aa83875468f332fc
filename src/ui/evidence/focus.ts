import { createEffect, createMemo, onCleanup } from 'solid-js';
import { evidence } from '../state/evidence';

/** The keyboard follows the evidence into its panel, and returns to where it was when that closes. */
export function followEvidence(): void {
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
