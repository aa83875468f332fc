import { regenerate } from '../changes/regenerate';
import { LAYOUT } from '../folder/layout';
import { withoutGenerated } from '../markdown/generated';
import { routingText, unplacedPages } from '../search/routing';
import { findDocument } from '../store/queries';
import type { Wiki } from '../wiki';

/** Writes `ROUTING.md`, or adds the pages that it lacks. Returns the change's id. */
export function writeRouting({ db, writer }: Wiki, actor: string): Promise<string> {
  return writer.change({ reason: `Update ${LAYOUT.routing}`, actor }, async (workspace) => {
    const { text, generated } = routingText(db, await workspace.text(LAYOUT.routing));
    await workspace.setText(LAYOUT.routing, text);
    db.setState(LAYOUT.routing, generated);
  });
}

/** Once the file has a generated part, that part follows every commit, as `index.md` does. */
export async function refreshRouting(wiki: Wiki): Promise<void> {
  if (!findDocument(wiki.db, LAYOUT.routing)) return;
  const current = (await (await wiki.folder.read(LAYOUT.routing))?.text()) ?? '';
  if (withoutGenerated(current) !== current) await regenerate(wiki, LAYOUT.routing, unplacedPages(wiki.db, current));
}
