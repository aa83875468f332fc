/** A run of a workflow, as it is stored and shown. */
import { IbidError } from '../errors';
import type { Database } from '../store/database';
import type { Wiki } from '../wiki';
import type { Request, Target } from './workflow';

/** "partial" means that something in scope was skipped, failed, is unresolved or waits in the review inbox. */
export type RunStatus = 'running' | 'completed' | 'partial' | 'declined' | 'cancelled' | 'failed';

export interface Result {
  state: 'done' | 'skipped' | 'waiting' | 'unresolved' | 'failed';
  /** The approach that did it. */
  strategy?: string;
  notes: string[];
}

export interface LoggedStep {
  /** Who chose it. */
  by: 'model' | 'rule' | 'ibid';
  text: string;
}

export interface Run {
  id: string;
  name: string;
  title: string;
  request: Request;
  /** Set where a schedule started it. Nobody is asked anything then: its diffs go to the review inbox. */
  schedule?: string;
  at: string;
  endedAt?: string;
  status: RunStatus;
  /** Set once the scope is approved. */
  targets?: Target[];
  /** One for each target that is over, in order. */
  results: Result[];
  /** The index of the approach that the current target has reached. */
  attempt: number;
  /** The calls that the loop has made, and the most that it may. */
  calls: number;
  budget: number;
  tokens: number;
  dollars: number | null;
  steps: LoggedStep[];
  /** What it is doing now. */
  label: string;
  changes: string[];
  summary: string;
  /** A chat message for what to do next. */
  next?: string;
}

const KEPT_RUNS = 200;

export function saveRun({ db, notify }: Wiki, run: Run): void {
  db.run(
    'INSERT INTO runs VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET status = ?2, data = ?3',
    run.id,
    run.status,
    JSON.stringify(run),
  );
  notify({ type: 'jobs' });
}

/** Newest first. */
export function listRuns(db: Database, limit: number, status?: RunStatus): Run[] {
  return db
    .column<string>('SELECT data FROM runs WHERE ?1 IS NULL OR status = ?1 ORDER BY rowid DESC LIMIT ?2', status, limit)
    .map((data) => JSON.parse(data) as Run);
}

export function runningRuns(db: Database): Run[] {
  return listRuns(db, KEPT_RUNS, 'running');
}

export function readRun(db: Database, id: string): Run {
  const data = db.value<string>('SELECT data FROM runs WHERE id = ?', id);
  if (!data) throw new IbidError('not_found', 'This browser has no record of that run. Its changes are in History.');
  return JSON.parse(data) as Run;
}

export function forgetOldRuns(db: Database): void {
  db.run(`DELETE FROM runs WHERE status != 'running' AND rowid <= (SELECT max(rowid) FROM runs) - ${KEPT_RUNS}`);
}
