import { chardet } from 'jschardet';
import { IbidError } from '../errors';
import { visibleText } from './extracted';
import { checkSize, LIMITS } from './limits';

/** The encodings that people save text in, by the detector's name, each with its name for `TextDecoder`. */
const ENCODINGS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: 'windows-1252',
  cp1251: 'windows-1251',
  cp932: 'shift_jis',
  gb18030: 'gb18030',
};

/** A text file's characters, with `\n` line ends. */
export function decodeText(bytes: Uint8Array, name: string): string {
  checkSize(name, bytes.length, 2 * LIMITS.textLength);
  const options = { includeEncodings: Object.keys(ENCODINGS), compatNames: false, maxBytes: bytes.length || 1 };
  const label = ENCODINGS[chardet.detect(bytes, options).encoding ?? 'utf-8'];
  const text = new TextDecoder(label === 'utf-16' && bytes[0] === 0xfe ? 'utf-16be' : label).decode(bytes);
  if (text.includes('\0'))
    throw new IbidError('corrupt', `${name} is not text: it holds NUL bytes, so it is corrupt, or of a binary format.`);
  return visibleText(text.replace(/\r\n?/g, '\n'));
}
