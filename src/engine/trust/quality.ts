import type { SourceFacts, Tier } from '../store/events';

/** How far one source of each tier is believed, from 0 to 1. */
export const TIER_WEIGHTS: Record<Tier, number> = {
  'peer-reviewed': 0.85,
  official: 0.8,
  book: 0.75,
  unknown: 0.6,
  blog: 0.5,
  social: 0.3,
};

const OFFICIAL_HOST =
  /\.(gov|mil|int|europa\.eu|(gov|gouv|go|gc|admin|bund)\.\w\w)$|\.(w3|ietf|rfc-editor|un|iso)\.org$/;
const SOCIAL_HOST =
  /\.((reddit|x|twitter|facebook|instagram|tiktok|quora|linkedin|youtube|news\.ycombinator)\.com|bsky\.app|threads\.net|t\.me|mastodon\.\w+)$/;
const BLOG_HOST = /\.blogs?\.|\.blog$|\.(substack|medium|wordpress|blogspot|tumblr)\.com$|\.dev\.to$/;
/** Preprint servers and data repositories give DOIs to what nobody has reviewed. */
const UNREVIEWED_DOI = /10\.(48550|5281|2139|21203|20944|31219|31234|6084)\/|10\.1101\/\d/;

export function hostOf(url: string | undefined): string | undefined {
  return url && URL.canParse(url) ? new URL(url).hostname.replace(/^www\./, '') : undefined;
}

export function inferredTier({ doi, url, format }: SourceFacts): Tier {
  const host = `.${hostOf(url) ?? ''}`;
  // A post that discusses a paper may carry its DOI, so the address speaks first.
  if (SOCIAL_HOST.test(host)) return 'social';
  if (OFFICIAL_HOST.test(host)) return doi ? 'peer-reviewed' : 'official';
  if (BLOG_HOST.test(host) || /\/blogs?\//.test(url ?? '')) return 'blog';
  if (doi && !UNREVIEWED_DOI.test(doi)) return 'peer-reviewed';
  return format === 'epub' ? 'book' : 'unknown';
}

export function tierOf(facts: SourceFacts): Tier {
  return facts.tier && Object.hasOwn(TIER_WEIGHTS, facts.tier) ? facts.tier : inferredTier(facts);
}
