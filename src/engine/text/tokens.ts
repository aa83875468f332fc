/** A model's token count, estimated a little high: no tokenizer is at hand for most models. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isAsciiLetter = (code | 32) >= 97 && (code | 32) <= 122;
    if (isAsciiLetter) tokens += 0.23;
    else if (code === 32) tokens += 0.15;
    else if (code < 0x800) tokens += 0.7;
    else tokens += 1.3;
  }
  return Math.ceil(tokens);
}

/** The longest prefix that fits. */
export function clipToTokens(text: string, limit: number): string {
  let clipped = text.slice(0, limit * 7);
  for (let tokens = estimateTokens(clipped); tokens > limit; tokens = estimateTokens(clipped)) {
    clipped = clipped.slice(0, Math.floor((clipped.length * limit) / tokens));
  }
  return clipped;
}
