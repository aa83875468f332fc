import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { IbidError } from '../errors';
import { checkLength, checkSize, LIMITS } from './limits';
import { visibleText } from './visible-text';

/** With more than one for the Latin alphabet, the detector misjudges short texts: £5 becomes Ł5. */
const ENCODINGS =
  'ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1251 cp1252 cp1255 cp1256 shift_jis_2004 euc_jis_2004 gb18030 big5hkscs euc_kr'.split(
    ' ',
  );

/** A text file's characters, with `\n` line ends. `declarable` are further encodings, for a format that names its own. */
export function decodeText(bytes: Uint8Array, name: string, declarable: string[] = []): string {
  checkSize(name, bytes.length, 2 * LIMITS.textLength);
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: [...ENCODINGS, ...declarable],
    maxBytes: bytes.length,
  });
  const text = legacyHookDecode(bytes, encoding?.replace('16-', '16'));
  checkLength(name, text.length);
  if (text.includes('\0'))
    throw new IbidError('corrupt', `${name} is not text: it holds NUL bytes, so it is corrupt, or of a binary format.`);
  return visibleText(text.replace(/\r\n?/g, '\n'));
}
