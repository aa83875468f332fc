import { IbidError } from '../errors';
import { stemOf } from '../folder/paths';
import type { Workflow } from './workflow';

const byName = (files: Record<string, Workflow>): Map<string, Workflow> =>
  new Map(Object.entries(files).map(([path, workflow]) => [stemOf(path), workflow]));

/** Every file in `named/`, by its name. */
export const WORKFLOWS = byName(import.meta.glob<Workflow>('./named/*.ts', { eager: true, import: 'workflow' }));

/** What chat can do besides. They pass the same gate, and are not listed: each needs a sentence to act on. */
export const ACTIONS = byName(import.meta.glob<Workflow>('./actions/*.ts', { eager: true, import: 'workflow' }));

export function workflowNamed(name: string): Workflow {
  const workflow = WORKFLOWS.get(name) ?? ACTIONS.get(name);
  if (workflow) return workflow;
  throw new IbidError('not_found', `There is no workflow “${name}”. There are: ${[...WORKFLOWS.keys()].join(', ')}.`);
}
