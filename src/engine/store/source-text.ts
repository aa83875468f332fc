/** The files under `.ibid/text/`: one version of one source's text, named by its hash. */
import { z } from 'zod';
import { IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import type { Block } from '../markdown/blocks';
import { plainText } from '../markdown/plain';
import { hashText } from '../text/hash';
import { foldSpace } from '../text/words';

/** A place in the original, which holds from `offset` in the text until the next one. */
export interface Locator {
  offset: number;
  /** Such as "p. 3". */
  label: string;
  /** Such as "page=3". */
  fragment: string;
}

export interface SourceBlock extends Block {
  /** An aside, such as the labels in a figure, can be searched, and is never made a claim. */
  isAside?: boolean;
  /** A row with its column names, which is cited whole. */
  isRecord?: boolean;
}

export interface SourceText {
  /** Line ends are `\n`. Tables are pipe tables and code is fenced, whatever the format. */
  text: string;
  /** Whether `*`, `[` and their kin in prose are Markdown, and not the characters themselves. */
  isMarkdown: boolean;
  blocks: SourceBlock[];
  locators: Locator[];
}

const textFile = z.object({
  text: z.string(),
  isMarkdown: z.boolean(),
  blocks: z.array(z.looseObject({ kind: z.string(), start: z.number(), end: z.number() })),
  locators: z.array(z.object({ offset: z.number(), label: z.string(), fragment: z.string().regex(/^[\w=&:.,%-]*$/) })),
});

/** What a reader sees of a piece of a source's text. */
export function readable(source: Pick<SourceText, 'isMarkdown'>, piece: string): string {
  return source.isMarkdown ? plainText(piece) : foldSpace(piece);
}

/** Returns the text's id. */
export async function writeSourceText(folder: Folder, source: SourceText): Promise<string> {
  const { text, isMarkdown, blocks, locators } = source;
  const json = JSON.stringify({ text, isMarkdown, blocks, locators });
  const id = hashText(json);
  await folder.write(`${LAYOUT.text}/${id}.json`, json);
  return id;
}

export async function readSourceText(folder: Folder, id: string): Promise<SourceText> {
  const path = `${LAYOUT.text}/${id}.json`;
  const json = /^[0-9a-f]+$/.test(id) ? await (await folder.read(path))?.text() : undefined;
  try {
    return textFile.parse(JSON.parse(json ?? '')) as SourceText;
  } catch {
    throw new IbidError('text_missing', `${path} is missing or damaged. Add its source again to extract it anew.`);
  }
}
