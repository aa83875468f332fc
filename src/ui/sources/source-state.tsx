import type { JSX } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';

export type SourceSummary = ResultOf<'keep_source'>;

const STATES = {
  uncompiled: 'Not compiled',
  partial: 'Partly read',
  changed: 'Changed on disk',
  missing: 'File missing',
};

export function SourceState(props: { source: SourceSummary }): JSX.Element {
  return (
    <span class="badge" classList={{ warn: props.source.state !== 'compiled' }}>
      {props.source.state === 'compiled' ? (props.source.model ?? 'Quote mode') : STATES[props.source.state]}
    </span>
  );
}
