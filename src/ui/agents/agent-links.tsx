import { createEffect, createMemo, type JSX, on, onCleanup } from 'solid-js';
import { attempt } from '../state/toasts';
import { tab } from '../state/wikis';
import { savedCode, setLinkState } from './pairing';

function untilCleanup(): AbortSignal {
  const ending = new AbortController();
  onCleanup(() => ending.abort());
  return ending.signal;
}

/** Shows nothing. It keeps the open wiki within reach of WebMCP and of a paired `ibid` command. */
export function AgentLinks(): JSX.Element {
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
  return undefined;
}
