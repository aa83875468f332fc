const UNSEEN = /[\u00ad\u200b\u2060\ufeff\u{e0000}-\u{e007f}]|(?![\t\n])\p{Cc}\[[\d;]*m/gu;

/** Without zero-width spaces, soft hyphens, colour codes and the tag characters that can spell out a hidden message. */
export function visibleText(text: string): string {
  return text.replace(UNSEEN, '');
}
