/** What stands between an agent and the wiki: the user's approval on the way in, and redaction on the way out. */
import { unique } from '../collections';
import { failureOf, hasCode, IbidError } from '../errors';
import { resolvePath } from '../folder/paths';
import { redactCredentials } from '../text/secrets';
import type { Wiki } from '../wiki';
import type { Caller } from './operation';
import type { Session } from './session';

const STANDING = 'standing approvals';
const ALWAYS = 'Always allow';

/** The operations that agents may call unasked. They are this browser's, for this wiki, and never in the folder. */
export function standingApprovals({ db }: Wiki): string[] {
  return db.getState<string[]>(STANDING) ?? [];
}

export function setStandingApproval(wiki: Wiki, operation: string, allowed: boolean): void {
  const others = standingApprovals(wiki).filter((name) => name !== operation);
  wiki.db.setState(STANDING, allowed ? unique([...others, operation]).sort() : others);
  wiki.notify({ type: 'approvals' });
}

/** A folder may hold files that are no part of its wiki, such as code or what git ignores. Reading one is asked for. */
export async function namesFileOutsideWiki(session: Session, args: unknown): Promise<boolean> {
  const { path, source, page } = args as Record<string, unknown>;
  const names = [path, source, page].filter((name) => typeof name === 'string');
  if (names.length === 0) return false;
  await session.firstScan();
  const { db, folder } = session.wiki;
  for (const name of names) {
    const file = resolvePath('', name.replaceAll('\\', '/'));
    if (!file || db.one('SELECT 1 FROM documents WHERE path = ?', file)) continue;
    // A name that the browser refuses is no file's.
    if (await folder.read(file).catch((error: unknown) => !hasCode(error, 'invalid_path'))) return true;
  }
  return false;
}

export async function requireApproval({ session, signal }: Caller, operation: string, detail: string): Promise<void> {
  const { wiki } = session;
  if (standingApprovals(wiki).includes(operation)) return;
  const answer = await session.approvals.ask(
    { title: `An agent asks to run ${operation}`, detail, operation, alternatives: [ALWAYS] },
    signal,
  );
  if (session.wiki !== wiki) throw new IbidError('declined', 'Another wiki was opened while this waited for approval.');
  if (answer === ALWAYS) setStandingApproval(wiki, operation, true);
  else if (answer === 'unanswered') throw new IbidError('declined', 'Nobody approved this within two minutes.');
  else if (answer !== 'approve') throw new IbidError('declined', 'The user declined this.');
}

/** A browser follows a redirect before it says where to, so what is asked for is reading the answer. */
export async function requireRedirectApproval(
  caller: Caller,
  operation: string,
  from: string,
  to: string,
): Promise<void> {
  await requireApproval(caller, operation, `${from} leads on to another site. Approve to read that one:\n\n${to}`);
}

/** The result as plain JSON. A failure's message may quote the wiki or a server, so it is redacted too. */
export async function withoutCredentials(work: Promise<unknown>): Promise<unknown> {
  const result = await work.catch((error: unknown) => {
    const { code, message } = failureOf(error);
    throw new IbidError(code, redactCredentials(message));
  });
  const redact = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? redactCredentials(value) : value;
  return result === undefined ? undefined : JSON.parse(JSON.stringify(result, redact));
}
