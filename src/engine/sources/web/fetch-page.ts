import { hasCode, IbidError } from '../../errors';
import type { Preferences } from '../../models/settings';
import { dateIn } from '../facts';
import { readIntakeSettings, type Service } from '../settings';
import { isPrivate } from './address';
import { download, type FetchOptions } from './download';
import { resolve } from './resolvers';
import { type Snapshot, snapshotOf } from './snapshot';

const VIDEO = /(^|\.)(youtube\.com|youtu\.be|vimeo\.com)$/;

/** A proxy gives the page itself. A reader gives Markdown, under lines such as "Title: …". */
async function throughReader(url: URL, { address, key }: Service, signal?: AbortSignal): Promise<Snapshot> {
  const placeholder = /\{url\}|%7Burl%7D/i;
  const request = placeholder.test(address)
    ? address.replace(placeholder, encodeURIComponent(url.href))
    : address.replace(/\/?$/, '/') + url.href;
  const reply = await download(request, { key, signal });
  if (!/^text\/(plain|markdown)$/.test(reply.type)) return snapshotOf({ ...reply, url: url.href });
  const text = await reply.body.text();
  const [head = ''] = /^Title:[\s\S]*?^Markdown Content:\s*/m.exec(text) ?? [];
  const field = (name: string): string | undefined => new RegExp(`^${name}: *(.+)`, 'm').exec(head)?.[1];
  if (/error [45]\d\d|captcha/i.test(field('Warning') ?? ''))
    throw new IbidError('error_page', `The reader service could not read ${url.href}: ${field('Warning')}`);
  return {
    body: new Blob([text.slice(head.length)]),
    extension: 'md',
    facts: { title: field('Title'), date: dateIn(field('Published Time')) },
  };
}

/**
 * Fetches a page directly or through a resolver, and has `read` make something of it. If either fails for a reason
 * that a reader service can mend, and the user has turned one on, that is tried.
 */
export async function fetchPage<T>(
  preferences: Preferences,
  url: URL,
  read: (snapshot: Snapshot) => Promise<T>,
  { signal, approveRedirect }: FetchOptions,
): Promise<T> {
  try {
    if (VIDEO.test(url.hostname))
      throw new IbidError(
        'unreachable',
        `${url.host} gives no transcript to other sites. Add the video's subtitles as an SRT or VTT file.`,
      );
    return await read(await (resolve(url, signal) ?? download(url.href, { signal, approveRedirect }).then(snapshotOf)));
  } catch (error) {
    if (!hasCode(error, 'unreachable', 'empty_shell')) throw error;
    const { reader } = await readIntakeSettings(preferences);
    // An outside service cannot reach a private address, and has no business knowing it.
    const mayAsk = reader && (!isPrivate(url) || isPrivate(new URL(reader.address)));
    if (mayAsk) return read(await throughReader(url, reader, signal));
    if (error.code === 'empty_shell') throw error;
    throw new IbidError(
      'unreachable',
      `${error.message} Send the page with the bookmarklet, paste its text, or turn on a reader service in Settings.`,
    );
  }
}
