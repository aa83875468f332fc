import { createSignal } from 'solid-js';
import { failureOf } from '../../engine/errors';
import { onNotice } from './engine';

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

export function showFailure(error: unknown): void {
  const { code, message } = failureOf(error);
  if (code !== 'cancelled' && code !== 'closed') toast({ message, isError: true });
}

/** Starts work from an event handler, and shows the cause if it fails. */
export function attempt(work: () => unknown): void {
  new Promise((resolve) => resolve(work())).catch(showFailure);
}

onNotice((notice) => notice.type === 'problem' && toast({ message: notice.message, isError: true }));
