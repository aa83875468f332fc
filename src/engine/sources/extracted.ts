import { blocksOf } from '../markdown/blocks';
import type { SourceFacts } from '../store/events';
import type { SourceText } from '../store/source-text';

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

export function fromMarkdown(text: string, bodyStart: number, facts: Extracted['facts']): Extracted {
  return { text, isMarkdown: true, blocks: blocksOf(text, bodyStart), locators: [], facts };
}
