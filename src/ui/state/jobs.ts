import { createRoot } from 'solid-js';
import type { Job } from '../../engine/jobs/queue';
import { query } from './query';
import { tab } from './wikis';

const listed = createRoot(() => query('list_jobs', () => (tab().state === 'open' ? {} : undefined), ['jobs']));

export const jobs = (): Job[] => listed()?.jobs ?? [];
export const isActive = ({ state }: Job): boolean => state === 'running' || state === 'queued';
export const isBusy = (): boolean => jobs().some(isActive);
