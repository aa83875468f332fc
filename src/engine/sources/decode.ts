import { analyse } from 'chardet';
import { IbidError } from '../errors';

/** A text file's characters, with `\n` line ends. */
export function decodeText(bytes: Uint8Array, name: string): string {
  // The detector can rank Latin-1 above valid UTF-8 when only a character or two is not ASCII.
  const [best] = analyse(bytes).sort(
    (a, b) => Number(b.name === 'UTF-8' && b.confidence >= 80) - Number(a.name === 'UTF-8' && a.confidence >= 80),
  );
  const text = new TextDecoder(best?.name.replace(/^UTF-32.*|^ISO-2022-(KR|CN)/, 'utf-8')).decode(bytes);
  if (text.includes('\0')) throw new IbidError('corrupt', `${name} is not text: it is corrupt, or of a binary format.`);
  return text.replace(/\r\n?/g, '\n');
}
