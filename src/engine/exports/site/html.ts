import { escapeUTF8 } from 'entities';
import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { slugOf } from '../../folder/safe-names';
import { plainText } from '../../markdown/plain';
import { hrefFrom } from '../portable';

const POLICY = "default-src 'none'; style-src 'self' file:; img-src 'self' file:; base-uri 'none'";

/** Raw HTML in a page stays text. */
const markdown = new MarkdownIt({ html: false }).use(footnotes);
const { rules } = markdown.renderer;
const renderImage = rules.image!;

// An image's address can carry data out, so a remote one is a link that the reader may follow.
rules.image = (tokens, index, ...rest) => {
  const token = tokens[index]!;
  const address = String(token.attrGet('src'));
  if (!/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(address)) return renderImage(tokens, index, ...rest);
  return `<a href="${escapeUTF8(address)}">Image: ${escapeUTF8(token.content)}</a>`;
};
rules.heading_open = (tokens, index) =>
  `<${tokens[index]!.tag} id="${anchorOf(plainText(tokens[index + 1]!.content))}" dir="auto">`;
rules.paragraph_open = (tokens, index) => (tokens[index]!.hidden ? '' : '<p dir="auto">');

export function anchorOf(heading: string): string {
  return `section-${slugOf(heading)}`;
}

export function toHtml(text: string): string {
  return markdown
    .render(text)
    .replace(
      /<blockquote>\n<p dir="auto">\[!(\w+)\][+-]?\s*/g,
      (_all, kind: string) => `<blockquote class="${kind.toLowerCase()}">\n<p dir="auto">`,
    );
}

export function documentHtml(site: string, place: string, title: string, body: string): string {
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeUTF8(title)}</title>
<link rel="stylesheet" href="${hrefFrom(place, 'style.css')}">
</head>
<body>
<nav><a href="${hrefFrom(place, 'index.html')}">${escapeUTF8(site)}</a> <a href="${hrefFrom(place, 'graph.html')}">Graph</a></nav>
<main>
<h1 dir="auto">${escapeUTF8(title)}</h1>
${body}
</main>
</body>
</html>
`;
}
