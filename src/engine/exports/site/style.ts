export const STYLE = `:root {
  color-scheme: light dark;
  --paper: light-dark(#fdfcf9, #191816);
  --muted: light-dark(#69645a, #a8a295);
  --line: light-dark(#e2ddd1, #38352f);
  --accent: light-dark(#26614f, #86c7ae);
}
body { max-width: 46rem; margin: 0 auto; padding: 1rem 1.2rem 4rem; background: var(--paper);
  color: light-dark(#23211d, #ebe7de); font: 1.1rem/1.65 Georgia, serif; overflow-wrap: break-word; }
nav { display: flex; justify-content: space-between; gap: 1rem; padding-bottom: 0.8rem; border-bottom: 1px solid var(--line); }
nav, .about, .footnotes, .footnote-ref, figcaption { font: 0.88rem/1.5 system-ui, sans-serif; }
.about, figcaption { color: var(--muted); }
h1, h2, h3 { line-height: 1.2; }
a { color: var(--accent); }
.footnote-ref { font-size: 0.7rem; line-height: 0; }
.footnote-ref a, .footnote-backref { text-decoration: none; }
:target { background: light-dark(#fbe7a1, #5c4c1a); }
hr { border: 0; border-top: 1px solid var(--line); margin-top: 2.5rem; }
blockquote { margin: 1rem 0; padding: 0.1rem 1rem; border-inline-start: 3px solid var(--line); }
blockquote.warning { background: light-dark(#fbf0da, #352a17); border-color: light-dark(#83500a, #eabd73); }
figure { margin: 1.5rem 0; }
img { max-width: 100%; }
pre, table { display: block; overflow-x: auto; }
table { border-collapse: collapse; }
td, th { padding: 0.3rem 0.7rem; border: 1px solid var(--line); }
.graph line { stroke: var(--muted); opacity: 0.4; }
.graph circle { fill: var(--accent); }
.graph text { fill: currentColor; stroke: var(--paper); stroke-width: 4px; paint-order: stroke;
  text-anchor: middle; font: 18px system-ui, sans-serif; }
.graph .minor:not(:hover, :focus) text { display: none; }
`;
