import { unique } from '../collections';
import type { Database } from '../store/database';
import { findSource } from '../store/sources';
import { TIER_WEIGHTS, tierOf } from './quality';

export type ConfidenceLevel = 'low' | 'medium' | 'high';

/** From 0 to 1. `weights` holds one for each independent source: agreement raises it, repetition does not. */
export function confidenceOf(weights: number[], isChallenged: boolean): number {
  const support = 1 - weights.reduce((doubt, weight) => doubt * (1 - weight), 1);
  return Math.round(support * (isChallenged ? 50 : 100)) / 100;
}

export function levelOf(confidence: number): ConfidenceLevel {
  return confidence >= 0.8 ? 'high' : confidence >= 0.5 ? 'medium' : 'low';
}

/** Returns a function from a claim's evidence to its sources' weights, which looks each source up once. */
export function weigher(db: Database): (evidence: { source: string }[]) => number[] {
  const weights = new Map<string, number>();
  return (evidence) =>
    unique(evidence.map(({ source }) => source)).map((path) => {
      if (!weights.has(path)) {
        const facts = findSource(db, path)?.facts;
        weights.set(path, TIER_WEIGHTS[facts ? tierOf(facts) : 'unknown']);
      }
      return weights.get(path)!;
    });
}
