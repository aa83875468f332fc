const MEANINGS = [/\b(car|automobile|vehicle|wheels)\b/gi, /\b(cat|kitten|feline)\b/gi];

/** A stand-in for the embedding model that knows two meanings, and notes what it is given. */
export function wordEmbedder() {
  const texts: string[] = [];
  const vectorOf = (text: string) => [...MEANINGS.map((words) => text.match(words)?.length ?? 0), 0.1];
  return {
    texts,
    vectorOf,
    async embed(text: string) {
      texts.push(text);
      return vectorOf(text);
    },
    remove: async () => undefined,
  };
}
