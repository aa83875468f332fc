import { onCleanup } from 'solid-js';

/** Listens on the document for as long as the calling component is mounted. */
export function listen<Type extends keyof DocumentEventMap>(
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
  capture: boolean = false,
): void {
  document.addEventListener(type, listener, capture);
  onCleanup(() => document.removeEventListener(type, listener, capture));
}
