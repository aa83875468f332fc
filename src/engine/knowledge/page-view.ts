import type { Link } from '../markdown/links';
import { type Claim, type Page, parsePage } from '../markdown/page';
import { type DocumentRow, titleOf } from '../store/documents';
import { backlinks, resolveLink } from '../store/queries';
import type { Span } from '../text/sentences';
import { type ClaimDescription, claimDescriber } from '../trust/describe';
import type { Wiki } from '../wiki';

/** All that is needed to show a page. Offsets are in `text`. */
export interface PageView extends Pick<Page, 'path' | 'text' | 'frontmatter'> {
  title: string;
  claims: (ClaimDescription & Pick<Claim, 'start' | 'end' | 'markers' | 'isBlock'>)[];
  citationLines: Span[];
  links: (Link & { found?: Pick<DocumentRow, 'path' | 'kind'> })[];
  backlinks: Pick<DocumentRow, 'path' | 'title'>[];
}

export function pageView(wiki: Wiki, path: string, text: string, withBacklinks: boolean): PageView {
  const { db } = wiki;
  const page = parsePage(path, text);
  const describe = claimDescriber(db);
  const resolved = (link: Link): PageView['links'][number] => {
    const found = resolveLink(db, link.target, path);
    return { ...link, found: found && { path: found.path, kind: found.kind } };
  };
  return {
    path,
    title: titleOf(page),
    text,
    frontmatter: page.frontmatter,
    claims: page.claims.map((claim) => {
      const { start, end, markers, isBlock } = claim;
      const description = describe({ ...claim, page: path, wording: claim.markdown, evidence: claim.citations });
      return { ...description, start, end, markers, isBlock };
    }),
    citationLines: [...page.citations.values()].map(({ start, end }) => ({ start, end })),
    links: page.links.map(resolved),
    backlinks: withBacklinks ? backlinks(db, path).map(({ path: from, title }) => ({ path: from, title })) : [],
  };
}
