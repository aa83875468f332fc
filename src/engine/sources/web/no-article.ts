import { IbidError } from '../../errors';
import type { Extracted } from '../extracted';

/** In characters. A longer page has something to say, whatever else is on it. */
const SHORT_PAGE = 700;
const BOOKMARKLET = 'Open it in your browser, and send it with the bookmarklet or paste its text.';

const ERROR_TITLE =
  /^(error )?[45]\d\d\b\W*(error|$|not|page|file|forbidden|bad|internal|service)|\b(page|file) not found|^(not found|forbidden|error|access denied|service unavailable)\b\s*($|[|–—:·-])/i;
const ERROR_TEXT =
  /\bpage (you (are|were|[’']re) looking for|you requested)|\bpage (does not|doesn[’']t|no longer) exists?/i;
const LOGIN =
  /\b(sign|log) ?in (to (continue|read|view|see|your)|required)|subscribe to (continue|read|keep)|^(sign|log) ?in\s*($|[|–—·-])/im;
const ROBOT_CHECK = /^just a moment|checking your browser|verify(ing)? (that )?you are (a )?human|are you a robot/im;
const SHELL = /\b(enable|turn on) javascript|javascript is (required|disabled)|^loading\W*$/im;

/** Error pages, login walls and empty shells arrive as ordinary pages, and must not be compiled. */
export function refuseIfNoArticle(
  { text, blocks, facts }: Extracted,
  name: string,
  page: { asksForPassword?: boolean; hasScripts?: boolean } = {},
): void {
  const body =
    blocks.length > 200
      ? text
      : blocks.flatMap(({ kind, start, end }) => (kind === 'heading' ? [] : text.slice(start, end))).join('\n');
  if (body.length > SHORT_PAGE) return;
  const all = `${facts.title ?? ''}\n${body}`;
  if (ERROR_TITLE.test(facts.title ?? '') || ERROR_TEXT.test(body))
    throw new IbidError('error_page', `${name} is an error page, not an article. Check the address.`);
  if (page.asksForPassword || LOGIN.test(all))
    throw new IbidError('login_wall', `${name} asks for a login. ${BOOKMARKLET}`);
  if (ROBOT_CHECK.test(all)) throw new IbidError('login_wall', `${name} is a check for robots. ${BOOKMARKLET}`);
  if (SHELL.test(all) || (page.hasScripts && body.length < 20))
    throw new IbidError('empty_shell', `${name} is an empty shell that scripts fill in. ${BOOKMARKLET}`);
}
