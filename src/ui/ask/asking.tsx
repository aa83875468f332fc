import type { JSX, ParentProps } from 'solid-js';
import { go, withParameters } from '../state/routes';

const askRouteOf = (message: string): string => withParameters('/ask', { q: message });

let requested: string | undefined;

/** Opens a new conversation, and sends this message. */
export function askNow(message: string): void {
  requested = message.toWellFormed();
  go(askRouteOf(message));
}

/** Any site or page can link to a question, and sending one can cost money. Only Ibid's own controls have one sent. */
export function takeRequest(message: string): boolean {
  const wasRequested = requested === message;
  requested = undefined;
  return wasRequested;
}

export function AskLink(props: ParentProps<{ message: string }>): JSX.Element {
  return (
    <a dir="auto" href={`#${askRouteOf(props.message)}`} onClick={() => (requested = props.message.toWellFormed())}>
      {props.children}
    </a>
  );
}
