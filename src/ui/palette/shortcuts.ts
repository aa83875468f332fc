import { onCleanup } from 'solid-js';
import { tinykeys } from 'tinykeys';
import { attempt } from '../state/toasts';
import { COMMANDS } from './commands';
import { PALETTE_KEYS, setPaletteText, singleKeys } from './state';

/** Binds every command's shortcut while the calling component is mounted. Plain keys are left to text fields. */
export function bindShortcuts(): void {
  const bindings: [string, () => unknown][] = [
    [PALETTE_KEYS, () => setPaletteText('')],
    // Keyboard layouts differ in which of these need Shift.
    ['/', () => setPaletteText('')],
    ['Shift+/', () => setPaletteText('')],
    ['?', () => setPaletteText('>')],
    ['Shift+?', () => setPaletteText('>')],
    ...COMMANDS.flatMap(({ keys, run }): [string, () => unknown][] => (keys ? [[keys, run]] : [])),
  ];
  const handler = (keys: string, run: () => unknown) => (event: KeyboardEvent) => {
    const isTyping = (event.target as Element).closest('input, textarea, select, [contenteditable]');
    if (document.querySelector('dialog[open]') || (!keys.includes('$mod') && (isTyping || !singleKeys()))) return;
    event.preventDefault();
    attempt(run);
  };
  onCleanup(tinykeys(window, Object.fromEntries(bindings.map(([keys, run]) => [keys, handler(keys, run)]))));
}
