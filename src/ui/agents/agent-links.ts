import { createEffect, createMemo, on, onCleanup } from 'solid-js';
import { attempt } from '../state/toasts';
import { tab } from '../state/wikis';
import { savedCode, setLinkState } from './pairing';

function untilCleanup(): AbortSignal {
  const ending = new AbortController();
  onCleanup(() => ending.abort());
  return ending.signal;
}

/** Keeps the open wiki within reach of WebMCP and of a paired `ibid` command, while the caller is mounted. */
export function linkAgents(): void {
  if (document.modelContext) {
    const ending = untilCleanup();
    attempt(async () => (await import('./webmcp')).registerWebMcpTools(ending));
  }
  const wiki = createMemo(() => tab().wiki?.id);
  createEffect(
    on([savedCode, wiki], ([code]) => {
      const ending = untilCleanup();
      setLinkState('waiting');
      if (code) attempt(async () => (await import('./tab-link')).linkTab(code, ending));
    }),
  );
}
