import type { Wiki } from '../wiki';
import type { Restored } from './backup';

/** No commit runs meanwhile, since it would be made against half a wiki. */
export function run(wiki: Wiki, { copy }: { copy: string }): Promise<Restored> {
  return wiki.writer.exclusively(async () => (await import('./backup')).unpackCopy(wiki, copy));
}
