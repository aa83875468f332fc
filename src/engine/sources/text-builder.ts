import type { BlockKind } from '../markdown/blocks';
import type { Locator, SourceBlock } from '../store/source-text';
import { truncate } from '../text/words';
import type { Extracted } from './extracted';

interface BlockOptions extends Pick<SourceBlock, 'level' | 'isAside' | 'isRecord'> {
  /** What opens an item, with its indentation. */
  marker?: string;
  /** Relative to the block's content. */
  places?: Locator[];
}

/** Builds the text of a format whose prose is not Markdown, one block at a time. */
export class TextBuilder {
  private text = '';
  private readonly blocks: SourceBlock[] = [];
  private readonly locators: Locator[] = [];
  private pending?: Omit<Locator, 'offset'>;

  /** With `citesSections`, each heading below the title is a place. */
  constructor(private readonly citesSections: boolean = false) {}

  /** The blocks that follow are at this place. */
  at(label: string, fragment: string = ''): void {
    this.pending = { label, fragment };
  }

  add(kind: BlockKind, content: string, { marker = '- ', places = [], ...traits }: BlockOptions = {}): void {
    if (!content.trim()) return;
    if (this.citesSections && kind === 'heading' && this.text) this.at(`§ ${truncate(content, 40)}`);
    const gap = this.text ? (kind === 'item' && this.blocks.at(-1)?.kind === 'item' ? '\n' : '\n\n') : '';
    this.text += gap + (kind === 'heading' ? `${'#'.repeat(traits.level ?? 1)} ` : kind === 'item' ? marker : '');
    const start = this.text.length;
    this.text += content;
    const { level, isAside, isRecord } = traits;
    this.blocks.push({
      kind,
      start,
      end: this.text.length,
      ...(level && { level }),
      ...(isAside && { isAside }),
      ...(isRecord && { isRecord }),
    });
    for (const place of this.pending ? [{ ...this.pending, offset: 0 }, ...places] : places) {
      if (place.label !== this.locators.at(-1)?.label) this.locators.push({ ...place, offset: start + place.offset });
    }
    this.pending = undefined;
  }

  /** The text of the first block, if that is a heading of the first level. */
  get title(): string | undefined {
    const [first] = this.blocks;
    return first?.level === 1 ? this.text.slice(first.start, first.end) : undefined;
  }

  /** The first paragraphs, among which a date may stand. */
  get opening(): string[] {
    return this.blocks
      .slice(0, 8)
      .flatMap(({ kind, start, end }) => (kind === 'paragraph' ? this.text.slice(start, end) : []));
  }

  build(facts: Extracted['facts']): Extracted {
    return { text: `${this.text}\n`, isMarkdown: false, blocks: this.blocks, locators: this.locators, facts };
  }
}
