import { OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

export interface Shown {
  /** The characters that each glyph stands for. */
  glyphs: string[];
  /** Whether it is drawn in white, or not at all. */
  isUnseen: boolean;
}

/** A page's text as its drawing commands have it, in their order. It takes several times as long as the text alone. */
export async function shownOn(page: PDFPageProxy): Promise<Shown[]> {
  const { fnArray, argsArray } = await page.getOperatorList({ intent: 'print' });
  const saved: { isWhite: boolean; isInvisible: boolean }[] = [];
  let state = { isWhite: false, isInvisible: false };
  const shown: Shown[] = [];
  for (const [index, command] of fnArray.entries()) {
    const given = (argsArray[index] as unknown[] | null)?.[0];
    if (command === OPS.save || command === OPS.paintFormXObjectBegin) saved.push(state);
    else if (command === OPS.restore || command === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (command === OPS.setFillRGBColor) state = { ...state, isWhite: /^#(f.){3}$/i.test(given as string) };
    else if (command === OPS.setTextRenderingMode) state = { ...state, isInvisible: given === 3 || given === 7 };
    else if (command === OPS.showText) {
      const glyphs = (given as ({ unicode?: string } | null)[]).map((glyph) => glyph?.unicode ?? '');
      shown.push({ glyphs, isUnseen: state.isWhite || state.isInvisible });
    }
  }
  return shown;
}
