import { IbidError } from '../errors';
import { stemOf } from '../folder/paths';
import type { Extracted } from '../sources/extracted';
import { NO_TEXT, TRANSCRIBE } from '../sources/ocr/prompt';
import { readIntakeSettings } from '../sources/settings';
import type { FetchOptions } from '../sources/web/download';
import type { SourceFacts } from '../store/events';
import { foldSpace, truncate } from '../text/words';
import type { Wiki } from '../wiki';

export interface ReadOptions extends FetchOptions {
  password?: string;
  /** How to read images and scanned pages. Unset, the user's setting decides. */
  ocr?: 'device' | 'model' | 'off';
  /** What the caller knows better than the file does. */
  facts?: Partial<SourceFacts>;
}

export type Original = Extracted & { facts: SourceFacts };

async function transcribe(wiki: Wiki, image: Uint8Array, signal: AbortSignal): Promise<string> {
  const model = await wiki.models.forRole('compile', { purpose: 'ocr', signal });
  if (!model)
    throw new IbidError('no_vision', 'No model is set. Choose one that can see images, or use OCR on the device.');
  const { text, finish } = await model
    .stream({ ...TRANSCRIBE, image }, () => undefined)
    .finally(() => wiki.models.ledger.flush());
  if (finish === 'length') throw new IbidError('cut_off', "The model's transcript was cut off. Use OCR on the device.");
  return text.trim() === NO_TEXT ? '' : text;
}

/** The text and facts of a file. It stores nothing. */
export async function readOriginal(wiki: Wiki, file: Blob, name: string, options: ReadOptions): Promise<Original> {
  const { password, signal = new AbortController().signal } = options;
  const settings = await readIntakeSettings(wiki.preferences);
  const ocr = options.ocr ?? settings.ocr;
  // Only an error's message comes back from the extractor's worker, so the model's own failure is kept here.
  let modelFailure: unknown;
  const byModel = (image: Uint8Array): Promise<string> =>
    transcribe(wiki, image, signal).catch((error: unknown) => Promise.reject((modelFailure = error)));
  const extracted = await wiki
    .extract(
      file,
      {
        name,
        password,
        url: options.facts?.url,
        ...((ocr === 'device' || ocr === 'model') && { ocr: { language: settings.ocrLanguage } }),
        ...(ocr === 'model' && { transcribe: byModel }),
      },
      signal,
    )
    .catch((error: unknown) => Promise.reject(modelFailure ?? error));
  if (!extracted.blocks.some(({ kind }) => kind !== 'heading'))
    throw new IbidError('empty_source', `${name} is empty: it holds no text to read.`);
  const known = Object.entries(options.facts ?? {}).filter(([, value]) => value !== undefined);
  const facts = { authors: [], format: '', ...extracted.facts, ...Object.fromEntries(known) };
  const title = truncate(foldSpace(facts.title ?? '') || stemOf(name).replaceAll('_', ' '), 200);
  return { ...extracted, facts: { ...facts, title } };
}
