import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { listOf, readFrontmatter, textOf } from '../markdown/frontmatter';
import { type Config, readConfig } from '../store/config';
import { clipToTokens } from '../text/tokens';
import { foldSpace } from '../text/words';
import { cleanName } from '../trust/titles';

/** What the user has said about their wiki, cut to the room that prompts keep for it. */
export interface Steering {
  purpose: string;
  /** How pages should be written. */
  guidance: string;
  /** The first is for a page that fits no other. */
  pageTypes: string[];
  detail: Config['detail'];
}

const PURPOSE_TOKENS = 250;
const GUIDANCE_TOKENS = 80;
const MAX_PAGE_TYPES = 12;
const PAGE_TYPES = ['concept', 'method', 'person', 'organisation', 'place', 'work', 'event'];

export async function steeringOf(folder: Folder): Promise<Steering> {
  const text = (await ((await folder.read(LAYOUT.purpose)) ?? (await folder.read('purpose.md')))?.text()) ?? '';
  const { data, end } = readFrontmatter(text);
  const ownTypes = listOf(data.page_types).map((type) => cleanName(type).toLowerCase().slice(0, 24));
  return {
    purpose: clipToTokens(foldSpace(text.slice(end).replace(/^#+ *purpose\s*$/gim, '')), PURPOSE_TOKENS),
    guidance: clipToTokens(foldSpace(textOf(data.guidance) ?? ''), GUIDANCE_TOKENS),
    pageTypes: ownTypes.length > 0 ? [...new Set(['concept', ...ownTypes.slice(0, MAX_PAGE_TYPES)])] : PAGE_TYPES,
    detail: (await readConfig(folder)).detail,
  };
}
