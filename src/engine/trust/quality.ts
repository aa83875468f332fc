import type { SourceFacts } from '../store/events';

/** How far one source of each tier is believed, from 0 to 1. */
export const TIER_WEIGHTS = {
  'peer-reviewed': 0.85,
  official: 0.8,
  book: 0.75,
  unknown: 0.6,
  blog: 0.5,
  social: 0.3,
} as const;

export type Tier = keyof typeof TIER_WEIGHTS;

export function tierOf({ doi, url = '' }: SourceFacts): Tier {
  if (doi) return 'peer-reviewed';
  if (/^https?:\/\/[^/]+\.(gov|int|europa\.eu)(\.\w\w)?(\/|$)/.test(url)) return 'official';
  if (/^https?:\/\/(\w+\.)?(reddit|x|twitter|facebook|tiktok)\.com\//.test(url)) return 'social';
  return /\bblog\b|substack\.com|medium\.com/.test(url) ? 'blog' : 'unknown';
}
