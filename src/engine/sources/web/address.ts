import { z } from 'zod';
import { IbidError } from '../../errors';

export const webAddress = z.url({ protocol: /^https?$/ });

const TRACKER = /^(utm_|(fbclid|gclid|mc_[ce]id)$)/;
const PRIVATE_HOST =
  /^[^.]*$|\.(local|localhost|internal|lan|home\.arpa)$|^(10|127|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$/;

export function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

export function isPrivate({ hostname }: URL): boolean {
  return PRIVATE_HOST.test(hostname);
}

/** Without tracking parameters, and with a fragment only where that is an app's route. */
function bare(address: string): URL {
  const url = new URL(address);
  if (!/^#[/!]/.test(url.hash)) url.hash = '';
  const trackers = [...url.searchParams.keys()].filter((name) => TRACKER.test(name));
  for (const name of trackers) url.searchParams.delete(name);
  return url;
}

/** What a person types or pastes for an address, also a bare DOI or "arXiv:1601.03642", as one URL. */
export function addressOf(given: string): URL {
  const text = given
    .trim()
    .replace(/^(?:doi: ?)?(10\.\d{4,9}\/)/i, 'https://doi.org/$1')
    .replace(/^arxiv: ?/i, 'https://arxiv.org/abs/')
    .replace(/^[\w-]+(\.[\w-]+)+(?=[/?]|$)/, 'https://$&');
  if (!isWebAddress(text)) throw new IbidError('invalid_url', `“${given}” is not a web address.`);
  const url = bare(text);
  if (url.username || url.password)
    throw new IbidError(
      'invalid_url',
      `The address of ${url.host} holds a login, which would be stored in the wiki. Leave it out.`,
    );
  return url;
}

/** Equal for addresses of one document. */
export function addressKey(address: string): string {
  if (!URL.canParse(address)) return address;
  const { host, pathname, searchParams, hash } = bare(address);
  searchParams.sort();
  return `${host}${pathname.replace(/\/$/, '')}?${searchParams}${hash}`;
}
