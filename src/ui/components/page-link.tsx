import type { JSX, ParentProps } from 'solid-js';
import { stemOf } from '../../engine/folder/paths';
import { hrefOf } from '../state/routes';

/** A link to a page, or to one of its claims. With no text of its own, it shows the file's name. */
export function PageLink(props: ParentProps<{ page: string; claim?: string }>): JSX.Element {
  return (
    <a href={hrefOf({ path: props.page }, { claim: props.claim })} dir="auto">
      {props.children ?? stemOf(props.page)}
    </a>
  );
}
