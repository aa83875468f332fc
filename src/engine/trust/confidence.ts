/** Confidence as a pure function. The weights order claims for attention; they are not probabilities. */
import { groupBy, maxBy } from '../collections';
import type { Tier } from '../store/events';
import { plural } from '../text/words';
import { TIER_WEIGHTS } from './quality';

export type ConfidenceLevel = 'low' | 'medium' | 'high';

export interface Support {
  name: string;
  /** Sources with the same origin, such as one author or site, are not independent. */
  origin: string;
  tier: Tier;
  years: number;
  /** Whether the original has changed or gone since it was cited. */
  isOutdated: boolean;
}

export interface Grounds {
  supports: Support[];
  /** The sources of the claims that dispute it. */
  challenges: Support[];
  hasGivenWay: boolean;
  /** What a review, an audit or the check holds against it. */
  doubts: string[];
  /** For each claim that it rests on, the share of that claim's support which has been lost, from 0 to 1. */
  losses: number[];
}

export interface Reason {
  effect: 'supports' | 'lowers';
  text: string;
}

export interface Assessment {
  confidence: number;
  /** The share of its support that challenges, doubts and cascades have taken. */
  loss: number;
  reasons: Reason[];
}

const HALF_LIFE_YEARS = 10;
/** The share of a source's weight that age never takes. */
const AGELESS = 0.7;
const OUTDATED = 0.6;
const CHALLENGE = 0.7;
const GIVEN_WAY = 0.25;
const DOUBTED = 0.6;
export const DAMPING = 0.5;

const freshness = (years: number): number => AGELESS + (1 - AGELESS) * 0.5 ** (Math.max(0, years) / HALF_LIFE_YEARS);
const weightOf = ({ tier, years, isOutdated }: Support): number =>
  TIER_WEIGHTS[tier] * freshness(years) * (isOutdated ? OUTDATED : 1);
const percent = (share: number): string => `${Math.round(share * 100)}%`;

function independent(supports: Support[]): Support[] {
  return [...groupBy(supports, ({ origin }) => origin).values()].map((group) => maxBy(group, weightOf)!);
}

function combined(supports: Support[]): number {
  return 1 - independent(supports).reduce((doubt, support) => doubt * (1 - weightOf(support)), 1);
}

function supportReasons(supports: Support[]): Reason[] {
  const counted = independent(supports);
  const names = new Set(supports.map(({ name }) => name));
  const lowering = [
    supports.length === 0 && 'It has no evidence.',
    ...counted.map(({ name, years }) => years >= 2 && `${name} is ${plural(Math.floor(years), 'year')} old.`),
    ...counted.map(({ name, isOutdated }) => isOutdated && `${name} has changed or gone since it was cited.`),
  ];
  const supporting = [
    ...counted.map(({ name, tier }) => `${name} (quality: ${tier}) gives it ${percent(TIER_WEIGHTS[tier])}.`),
    counted.length > 1 && `${counted.length} independent sources agree.`,
    names.size > counted.length && 'Sources with the same author, site or text count once.',
  ];
  return [
    ...supporting.flatMap((text): Reason[] => (text ? [{ effect: 'supports', text }] : [])),
    ...lowering.flatMap((text): Reason[] => (text ? [{ effect: 'lowers', text }] : [])),
  ];
}

export function assess({ supports, challenges, hasGivenWay, doubts, losses }: Grounds): Assessment {
  const challengers = independent(challenges).map(({ name, tier }) => `${name} (quality: ${tier})`);
  const factors: [number, string][] = [
    [1 - CHALLENGE * combined(challenges), `It is disputed by ${challengers.join(' and ')}.`],
    [hasGivenWay ? GIVEN_WAY : 1, 'It has given way to another claim.'],
    ...doubts.map((doubt): [number, string] => [DOUBTED, doubt]),
    [1 - DAMPING * Math.max(0, ...losses), 'A claim that it rests on has weakened or gone.'],
  ];
  const kept = factors.reduce((share, [factor]) => share * factor, 1);
  const lowering = factors
    .filter(([factor]) => factor < 1)
    .map(([factor, text]): Reason => ({ effect: 'lowers', text: `${text} That takes ${percent(1 - factor)} off.` }));
  return {
    confidence: Math.round(combined(supports) * kept * 100) / 100,
    loss: 1 - kept,
    reasons: [...supportReasons(supports), ...lowering],
  };
}

export function levelOf(confidence: number): ConfidenceLevel {
  return confidence >= 0.75 ? 'high' : confidence >= 0.4 ? 'medium' : 'low';
}
