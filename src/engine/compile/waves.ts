/** Sources that are added together are compiled in waves, so that a page they share is written once for each. */
import { findSource, type Source } from '../store/sources';
import type { Wiki } from '../wiki';
import { type Material, materialOf } from './material';

export interface Wave {
  materials: Material[];
  /** The sources that it passes over, since they are compiled already. */
  done: Source[];
  /** The share of the job that is over before it, and after it. */
  from: number;
  to: number;
}

/** In chunks. The first wave is small so that pages come early; later ones write a shared page fewer times. */
const FIRST_WAVE = 12;
const LARGEST_WAVE = 60;

const isDone = ({ compiled, text }: Source): boolean =>
  compiled?.text === text && compiled.chunks.every(({ unread }) => !unread);

/** Finished sources count towards a wave's size, so a job that is retried has the same waves, and so the same prompts. */
export async function* wavesOf(wiki: Wiki, paths: string[], afresh: boolean): AsyncGenerator<Wave, undefined> {
  for (let size = FIRST_WAVE, taken = 0; taken < paths.length; size = Math.min(size * 2, LARGEST_WAVE)) {
    const wave: Omit<Wave, 'to'> = { materials: [], done: [], from: taken / paths.length };
    for (let chunks = 0; chunks < size && taken < paths.length; taken++) {
      const source = findSource(wiki.db, paths[taken]!);
      if (!source) continue;
      const material = afresh || !isDone(source) ? await materialOf(wiki, source, afresh) : undefined;
      if (material) wave.materials.push(material);
      else wave.done.push(source);
      chunks += (material ?? source.compiled!).chunks.length;
    }
    yield { ...wave, to: taken / paths.length };
  }
}
