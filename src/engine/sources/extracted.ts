import { type BlockKind, blocksOf } from '../markdown/blocks';
import type { SourceFacts } from '../store/events';
import type { Locator, SourceText } from '../store/source-text';

/** What a format makes of a file. */
export interface Extracted extends SourceText {
  facts: Partial<SourceFacts>;
}

export interface ExtractOptions {
  name: string;
  password?: string;
}

/** Runs `extract` somewhere that can be killed. */
export type Extractor = (file: Blob, options: ExtractOptions, signal?: AbortSignal) => Promise<Extracted>;

export type Place = Omit<Locator, 'offset'>;

export function fromMarkdown(text: string, bodyStart: number, facts: Extracted['facts']): Extracted {
  return { text, isMarkdown: true, blocks: blocksOf(text, bodyStart), locators: [], facts };
}

interface BlockOptions {
  level?: number;
  isAside?: boolean;
  places?: Locator[];
}

/** Builds the text of a format whose prose is not Markdown, one block at a time. */
export class TextBuilder {
  private text = '';
  private readonly blocks: SourceText['blocks'] = [];
  private readonly locators: Locator[] = [];

  /** `places` are relative to `content`. */
  add(kind: BlockKind, content: string, { level, isAside, places = [] }: BlockOptions = {}): void {
    if (!content.trim()) return;
    const gap = this.text ? (kind === 'item' && this.blocks.at(-1)?.kind === 'item' ? '\n' : '\n\n') : '';
    this.text += gap + (kind === 'heading' ? `${'#'.repeat(level ?? 1)} ` : kind === 'item' ? '- ' : '');
    const start = this.text.length;
    this.text += content;
    this.blocks.push({
      kind,
      start,
      end: this.text.length,
      ...(level ? { level } : {}),
      ...(isAside ? { isAside } : {}),
    });
    for (const place of places) {
      if (place.label !== this.locators.at(-1)?.label) this.locators.push({ ...place, offset: start + place.offset });
    }
  }

  build(facts: Extracted['facts']): Extracted {
    return { text: `${this.text}\n`, isMarkdown: false, blocks: this.blocks, locators: this.locators, facts };
  }
}
