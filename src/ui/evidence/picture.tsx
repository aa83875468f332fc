import { createResource, type JSX, onCleanup, Show } from 'solid-js';
import { call } from '../state/engine';

/** The image that a source's text was read from, to check the reading against. */
export function Picture(props: { path: string }): JSX.Element {
  const [address] = createResource(async () =>
    URL.createObjectURL((await call('read_file', { path: props.path })).file),
  );
  onCleanup(() => address.state === 'ready' && URL.revokeObjectURL(address()));
  return (
    <Show when={address.state === 'ready'}>
      <img class="picture" src={address()} alt="The original image" />
    </Show>
  );
}
