/** Takes what the bookmarklet and the system's "Open with" bring into the inbox. It runs before any folder is open. */
import { IbidError } from '../engine/errors';
import { receive } from '../engine/sources/inbox';
import { checkSize, LIMITS } from '../engine/sources/limits';
import { reloadShared, shared } from './sources/shared';
import { go } from './state/routes';
import { attempt, toast } from './state/toasts';
import { tab } from './state/wikis';

declare const launchQueue:
  { setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void } | undefined;

const CLIP = '#clip=';

async function inflated(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = '';
  for (let part = await reader.read(); !part.done; part = await reader.read())
    checkSize('The page', (text += part.value).length, LIMITS.markupBytes);
  return text;
}

async function receiveClip(): Promise<void> {
  const packed = location.hash.slice(CLIP.length);
  location.replace('#/sources');
  const clip = (await inflated(packed)
    .then(JSON.parse)
    .catch(() => undefined)) as Record<string, unknown> | undefined;
  const { url, title, html } = clip ?? {};
  if (typeof url !== 'string' || typeof title !== 'string' || typeof html !== 'string')
    throw new IbidError('corrupt', 'The page did not arrive whole. Select the part that you want, and send it again.');
  await receive([{ url, title, file: new File([html], 'page.html') }]);
}

async function announce(): Promise<void> {
  await reloadShared();
  const count = shared().length;
  if (count > 0 && tab().state !== 'open')
    toast({
      message: `${count === 1 ? 'One shared item is' : `${count} shared items are`} saved, and waiting under Sources in your wiki.`,
    });
}

const takeClip = async (): Promise<void> => (location.hash.startsWith(CLIP) ? receiveClip() : undefined);

attempt(() => takeClip().then(announce));
window.addEventListener('hashchange', () => attempt(takeClip));

if (typeof launchQueue !== 'undefined') {
  launchQueue.setConsumer(({ files }) =>
    attempt(async () => {
      if (files.length === 0) return;
      // A copy of the bytes, since the file may be moved or changed while it waits.
      const copies = files.map(async (handle) => ({
        file: new File([await (await handle.getFile()).arrayBuffer()], handle.name),
      }));
      await receive(await Promise.all(copies));
      go('/sources');
      await announce();
    }),
  );
}
