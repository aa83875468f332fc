/** Text with its place on a page, and how neighbouring pieces of it join. */

/** Text on one baseline, or a whole table. `y` grows down the page. */
export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** The font of most of it. */
  font: string;
  hasMixedFonts?: boolean;
  isMonospaced?: boolean;
  /** Whether it was read from an image. */
  isRecognised?: boolean;
  page: number;
  cells?: string[][];
}

export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
export const WORD = /\p{L}{3}|[\p{sc=Han}\p{sc=Hangul}]/u;

function continues(line: Line, piece: Line, maxGap: number): boolean {
  const size = Math.max(line.size, piece.size);
  if (line.cells || piece.cells || Math.abs(piece.y - line.y) >= size * 0.6) return false;
  const isRightToLeft = piece.left < line.left && RIGHT_TO_LEFT.test(line.text + piece.text);
  const gap = isRightToLeft ? line.left - piece.right : piece.left - line.right;
  return gap > -size * 1.5 && gap < size * maxGap;
}

/** The text that `piece` adds to `line`. */
function addition(line: Line, piece: Line): string {
  if (piece.size < line.size * 0.85 && piece.y < line.y - line.size * 0.2) {
    const end = line.text.slice(-3);
    // Without the caret, ten to the sixth would read as 106.
    if (/\d$/.test(end) && /^[−-]?\d/.test(piece.text)) return `^${piece.text}`;
    const isFootnoteMark = /\p{L}{2}[.,;”]$/u.test(end) && /^\d{1,3}$/.test(piece.text);
    if (isFootnoteMark) return '';
  }
  const isBeneath = piece.y > line.y && piece.left < line.right - piece.size * 0.3 && /^\d+$/.test(piece.text);
  if (isBeneath && /[ =(]\d{1,3}$/.test(line.text.slice(-4))) return `/${piece.text}`;
  const opensFootnote = line.size < piece.size * 0.85 && /^\d+$/.test(line.text) && WORD.test(piece.text);
  const gap = Math.max(piece.left - line.right, line.left - piece.right);
  return (opensFootnote || gap > Math.min(line.size, piece.size) * 0.15 ? ' ' : '') + piece.text;
}

/** Joins consecutive pieces on one baseline that are less than `maxGap` font sizes apart. */
export function joined(pieces: Line[], maxGap: number): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (!line || !continues(line, piece, maxGap)) {
      lines.push({ ...piece });
      continue;
    }
    const added = addition(line, piece);
    line.hasMixedFonts ||= piece.hasMixedFonts || (piece.font !== line.font && /\p{L}/u.test(line.text));
    line.isMonospaced &&= piece.isMonospaced || !/[\p{L}\p{N}]/u.test(piece.text);
    if (piece.text.length > line.text.length) Object.assign(line, { y: piece.y, size: piece.size, font: piece.font });
    line.text += added;
    line.left = Math.min(line.left, piece.left);
    line.right = Math.max(line.right, piece.right);
  }
  return lines;
}

/** Whether it is long enough to be a line of a paragraph, and not a label or a cell. */
export function isProse({ text, left, right, size, cells }: Line): boolean {
  if (cells || right - left < size * 9) return false;
  return /\p{L}{2}\S* \S+ \S+ \S|[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Thai}].{9}/u.test(text);
}

const SPACING_ACCENTS: Record<string, string> = {
  '¨': '\u0308',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
};

export function tidied(text: string): string {
  return (
    text
      // TeX builds these two signs from parts, whose codes are those of digits.
      .replaceAll(' 6= ', ' ≠ ')
      .replaceAll(' 7→', ' ↦')
      .replace(/[\ufb00-\ufdff\ufe70-\ufefc\u2e80-\u2fdf]/g, (ligature) => ligature.normalize('NFKC'))
      .replace(/([¨´ˆ˜ˇ]) ?([aeiouyczsnr])/gi, (_, accent: string, letter: string) => letter + SPACING_ACCENTS[accent]!)
      .replace(/([a-z])(\p{sc=Arabic})/giu, '$1 $2')
      .replace(/ (?=[\u064b-\u0652])/g, '')
      .replace(/^[\uf0a7\uf0b7\uf0d8\uf0fc]/, '•')
      .replace(/[\p{Cc}\p{Co}]/gu, ' ')
      .replace(/\s+/g, ' ')
      .normalize('NFC')
      .trim()
  );
}
