import { hasCode } from '../errors';
import { readExactText } from '../folder/folder';
import { withoutGenerated } from '../markdown/generated';
import { ROUTING, routingText } from '../search/routing';
import type { Wiki } from '../wiki';

/** Writes `ROUTING.md`, or adds the pages that it lacks. Returns the change's id. */
export function writeRouting({ db, writer }: Wiki, actor: string): Promise<string> {
  return writer.change({ reason: `Update ${ROUTING}`, actor }, async (workspace) => {
    const { text, generated } = routingText(db, await workspace.text(ROUTING));
    await workspace.setText(ROUTING, text);
    db.setState(ROUTING, generated);
  });
}

/** Once the file has a generated part, that part follows every commit, as `index.md` does. */
export async function refreshRouting({ folder, db, indexer }: Wiki): Promise<void> {
  if (!db.one('SELECT 1 FROM documents WHERE path = ?', ROUTING)) return;
  const current = await readExactText(folder, ROUTING).catch((error: unknown) => {
    if (!hasCode(error, 'not_utf8')) throw error;
  });
  if (!current || withoutGenerated(current) === current) return;
  const { text, generated } = routingText(db, current);
  if (text === current) return;
  await (text === null ? folder.remove(ROUTING) : folder.write(ROUTING, text));
  db.setState(ROUTING, generated);
  await indexer.refresh([ROUTING]);
}
