import { createSignal } from 'solid-js';
import { type Failure, failureOf, isTrouble } from '../../engine/errors';
import { onNotice } from './engine';
import { setTrouble } from './trouble';

export interface Toast {
  message: string;
  isError?: boolean;
  action?: { name: string; run: () => unknown };
}

const SHOWN_MS = 7000;
const [toasts, setToasts] = createSignal<Toast[]>([]);

export { toasts };

export function dismiss(toast: Toast): void {
  setToasts((shown) => shown.filter((other) => other !== toast));
}

/** Takes away the toasts that offer an action, such as Undo, which belongs to a wiki that has closed. */
export function dismissOffers(): void {
  setToasts((shown) => shown.filter(({ action }) => !action));
}

/** An error stays until it is dismissed. */
export function toast(added: Toast): void {
  setToasts((shown) => [...shown.filter(({ message }) => message !== added.message), added]);
  if (!added.isError) setTimeout(() => dismiss(added), SHOWN_MS);
}

function show(failure: Failure): void {
  if (isTrouble(failure)) setTrouble(failure);
  else if (!['cancelled', 'closed'].includes(failure.code)) toast({ message: failure.message, isError: true });
}

export function showFailure(error: unknown): void {
  show(failureOf(error));
}

/** Starts work from an event handler, and shows the cause if it fails. */
export function attempt(work: () => unknown): void {
  new Promise((resolve) => resolve(work())).catch(showFailure);
}

onNotice((notice) => {
  if (notice.type === 'problem') show(notice);
  if (notice.type === 'rebuilding')
    toast({ message: "This browser's index was damaged, so Ibid is reading your files again. They are not affected." });
});
