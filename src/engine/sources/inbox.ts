/** What was shared with Ibid. It is stored in the browser at once, needs no folder, and waits for the user. */
import { createStore, del, setMany, values } from 'idb-keyval';

export interface Shared {
  id: string;
  receivedAt: number;
  /** A file with a `url` is the HTML of that page. */
  file?: File;
  url?: string;
  title?: string;
  text?: string;
}

type Arrival = Omit<Shared, 'id' | 'receivedAt'>;

const NAME = 'ibid-inbox';
const store = createStore(NAME, 'shared');

function announce(): void {
  const channel = new BroadcastChannel(NAME);
  channel.postMessage(null);
  channel.close();
}

export async function receive(arrivals: Arrival[]): Promise<void> {
  const receivedAt = Date.now();
  const items = arrivals.map((arrival): Shared => ({ ...arrival, id: crypto.randomUUID(), receivedAt }));
  await setMany(
    items.map((item) => [item.id, item]),
    store,
  );
  announce();
}

export async function listShared(): Promise<Shared[]> {
  return (await values<Shared>(store)).sort((a, b) => b.receivedAt - a.receivedAt);
}

export async function discardShared(id: string): Promise<void> {
  await del(id, store);
  announce();
}

/** Hears of changes from every tab and from the service worker. */
export function onInboxChange(listener: () => void): void {
  new BroadcastChannel(NAME).addEventListener('message', listener);
}

/** What a share sheet posted. Android puts a link in `text`, often after a few words, and leaves `url` empty. */
export function arrivalsIn(form: FormData): Arrival[] {
  const [title, text, url] = ['title', 'text', 'url'].map((name) => {
    const value = form.get(name);
    return (typeof value === 'string' && value.trim()) || undefined;
  });
  const files = form
    .getAll('files')
    .flatMap((file) => (file instanceof File && (file.name || file.size) ? [{ file }] : []));
  const link = url ?? /https?:\/\/\S+$/.exec(text ?? '')?.[0];
  const words = text?.replace(link ?? '', '').trim();
  const isLabel =
    !!link && !!words && (words === title || (!title && words.length < 120 && !/[.!?。]["”]?$/.test(words)));
  const note = words && !isLabel ? text : files.length === 0 && !link ? title : undefined;
  return [
    ...files,
    ...(link ? [{ url: link, title: title ?? (isLabel ? words : undefined) }] : []),
    ...(note ? [{ title, text: note }] : []),
  ];
}
