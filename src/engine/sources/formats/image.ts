import { IbidError } from '../../errors';
import type { Extracted, ExtractOptions } from '../extracted';
import { documentOf } from '../pdf/layout';

export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  if (!options.ocr) throw new IbidError('no_text', `${options.name} has no text: it is an image. It needs OCR.`);
  const { LONGEST_SIDE, startRecogniser } = await import('../ocr/recogniser');
  const image = await createImageBitmap(new Blob([bytes as BlobPart]));
  // Small type in a screenshot reads better enlarged, and a long screenshot must keep its width.
  const scale = Math.min(2, LONGEST_SIDE / Math.sqrt(image.width * image.height * Math.SQRT2));
  const picture = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const context = Object.assign(picture.getContext('2d')!, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, picture.width, picture.height);
  context.drawImage(image, 0, 0, picture.width, picture.height);
  const recogniser = await startRecogniser(options);
  const lines = await recogniser.read(picture, 1).finally(recogniser.close);
  if (lines.length === 0) throw new IbidError('empty_source', `OCR found no text in ${options.name}.`);
  return { ...documentOf([{ lines, sideways: '' }], {}), locators: [{ offset: 0, label: 'OCR', fragment: '' }] };
}
