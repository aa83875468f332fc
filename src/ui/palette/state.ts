import { createSignal } from 'solid-js';

/** The text in the one box; undefined while it is closed. */
export const [paletteText, setPaletteText] = createSignal<string>();

export const PALETTE_KEYS = '$mod+k';

const SINGLE_KEYS = 'ibid single keys';
const [singleKeys, setSingleKeys] = createSignal(localStorage.getItem(SINGLE_KEYS) !== 'off');

/** Whether shortcuts without Ctrl work. Speech input sets them off by accident, so they can be turned off. */
export { singleKeys };

export function allowSingleKeys(isAllowed: boolean): void {
  localStorage.setItem(SINGLE_KEYS, isAllowed ? 'on' : 'off');
  setSingleKeys(isAllowed);
}
