import type { JSX } from 'solid-js';
import { query } from '../state/query';
import { ShakenGrounds } from './grounds';

export default function DecisionPanel(props: { path: string }): JSX.Element {
  const found = query('list_decisions', () => ({ path: props.path }));
  return <ShakenGrounds grounds={found()?.decisions[0]?.restsOn ?? []} />;
}
