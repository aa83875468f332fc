import { type BlockKind, blocksOf } from '../markdown/blocks';
import type { SourceFacts } from '../store/events';
import type { Locator, SourceBlock, SourceText } from '../store/source-text';
import { truncate } from '../text/words';

declare module '../store/events' {
  interface SourceFacts {
    /** The ISO date on which the snapshot of `url` was taken. */
    fetched?: string;
    /** What the file holds that was not read, in sentences for the user. */
    omissions?: string[];
    /** Whether OCR could read more of it. */
    hasScans?: boolean;
  }
}

/** What a format makes of a file. */
export interface Extracted extends SourceText {
  facts: Partial<SourceFacts>;
}

/** What a format can ask of whoever started it. */
export interface ExtractHooks {
  /** Has a vision model read a JPEG. */
  transcribe?: (image: Uint8Array) => Promise<string>;
  /** A sign of life during long work. */
  onProgress?: () => void;
}

export interface ExtractOptions extends ExtractHooks {
  name: string;
  password?: string;
  /** Where it was fetched from. */
  url?: string;
  /** Set if images and scanned pages are to be read: by `transcribe` if that is given, else on the device. */
  ocr?: { language: string };
  /** Shared by an archive and all that it holds. */
  archive?: { depth: number; used: { bytes: number; entries: number } };
}

/** Runs `extract` somewhere that can be killed. */
export type Extractor = (file: Blob, options: ExtractOptions, signal?: AbortSignal) => Promise<Extracted>;

export type Place = Omit<Locator, 'offset'>;

/** Without zero-width spaces, soft hyphens and the tag characters that can spell out a hidden message. */
export function visibleText(text: string): string {
  return text.replace(/[\u00ad\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu, '');
}

export function fromMarkdown(text: string, bodyStart: number, facts: Extracted['facts']): Extracted {
  return { text, isMarkdown: true, blocks: blocksOf(text, bodyStart), locators: [], facts };
}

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
  private pending?: Place;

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

  build(facts: Extracted['facts']): Extracted {
    return { text: `${this.text}\n`, isMarkdown: false, blocks: this.blocks, locators: this.locators, facts };
  }
}
