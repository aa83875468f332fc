import { createSignal } from 'solid-js';
import type { Edit } from '../../engine/store/history';
import { attempt } from '../state/toasts';
import { announceChange } from '../state/undo';

/** Makes a change from an event handler, says so, and offers to undo it. */
export function commit(message: string, work: () => Promise<{ change: string }>): void {
  attempt(async () => announceChange(message, (await work()).change));
}

export type ReviewDialog =
  | { kind: 'edits'; title: string; message: string; edits: Edit[]; action: string; run: () => void }
  | { kind: 'page'; path: string }
  | { kind: 'claim'; id: string; text: string }
  | { kind: 'scope'; id: string; sides: string[] }
  | { kind: 'purge'; finding?: string };

export const [dialog, openDialog] = createSignal<ReviewDialog>();

export const historyRouteOf = (path: string): string => `/history?page=${encodeURIComponent(path)}`;
export const lintRouteOf = (path: string): string => `/review/lint?page=${encodeURIComponent(path)}`;
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const actorName = (actor: string): string => ({ user: 'you', ibid: 'Ibid', agent: 'an agent' })[actor] ?? actor;
