import { createEffect, on, onCleanup } from 'solid-js';

const PATIENCE_MS = 1500;

/** A new screen starts at its top. Back and Forward return to where the reader was, once the screen is that long. */
export function keepScrollPositions(scroller: HTMLElement, route: () => string): void {
  const positions = new Map<string, number>();
  let entry = '';
  scroller.addEventListener('scroll', () => positions.set(entry, scroller.scrollTop), { passive: true });
  createEffect(
    on(route, (path) => {
      const state = history.state as { entry?: string } | null;
      const id = state?.entry ?? crypto.randomUUID();
      history.replaceState({ ...state, entry: id }, '');
      const top = positions.get((entry = `${id} ${path}`)) ?? 0;
      scroller.scrollTo(0, top);
      if (top === 0) return;
      const changes = new MutationObserver(() => scroller.scrollTo(0, top));
      changes.observe(scroller, { childList: true, subtree: true });
      const over = new AbortController();
      const signal = AbortSignal.any([over.signal, AbortSignal.timeout(PATIENCE_MS)]);
      signal.addEventListener('abort', () => changes.disconnect());
      for (const type of ['wheel', 'pointerdown', 'keydown'])
        scroller.addEventListener(type, () => over.abort(), { signal, passive: true });
      onCleanup(() => over.abort());
    }),
  );
}
