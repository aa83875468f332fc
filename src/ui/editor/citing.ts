import { createSignal } from 'solid-js';
import type { Evidence } from '../../engine/markdown/citations';
import { choosePage } from '../components/choose';
import { call } from '../state/engine';
import { editRouteOf, go } from '../state/routes';

export interface Passage {
  source: string;
  start: number;
  end: number;
}

/** Evidence that waits for the editor to insert it. */
export const [pendingCitation, setPendingCitation] = createSignal<Evidence[]>();

/** Cites a passage in the page that is being edited, or else in one that the user chooses. */
export async function citePassage(passage: Passage): Promise<void> {
  const { evidence } = await call('cite_passage', passage);
  if (!location.hash.startsWith('#/edit/')) {
    const page = await choosePage('Cite it in which page');
    if (!page) return;
    await call('read_markdown', { path: page.path });
    go(editRouteOf(page.path));
  }
  setPendingCitation(evidence);
}
