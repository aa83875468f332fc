/** What to do next, from the wiki's state alone. */
import { LAYOUT } from '../folder/layout';
import { termIndex } from '../search/postings';
import { findDocument, IS_ORIGINAL } from '../store/queries';
import { listSources } from '../store/sources';
import { plural } from '../text/words';
import { openDisputes } from '../trust/standing';
import type { Wiki } from '../wiki';

/** Either a message to send in a conversation, or a screen to go to. */
export interface Suggestion {
  text: string;
  message?: string;
  screen?: 'sources' | 'review' | 'settings';
}

const MAX_SUGGESTIONS = 5;
const PAGES_WORTH_MEANING = 20;
const PAGES_WORTH_ROUTING = 200;

export async function suggestionsFor({ db, models, search }: Wiki): Promise<Suggestion[]> {
  const pages = termIndex(db, 'document').size;
  if (pages === 0) return [{ text: 'Add a first source', screen: 'sources' }];
  const waiting = listSources(db).filter(({ state }) => state === 'uncompiled' || state === 'partial').length;
  const disputes = openDisputes(db).length;
  const gap = db.value<string>(
    `SELECT coalesce(data ->> '$.answer.goal', data ->> 'question') FROM (SELECT data FROM records WHERE kind = 'turn' ORDER BY at DESC LIMIT 1) WHERE data ->> '$.answer.gap'`,
  );
  const mostLinked = db.column<string>(
    `SELECT DISTINCT d.title FROM (SELECT link, count(*) AS uses FROM links GROUP BY link ORDER BY uses DESC LIMIT 20) l
     JOIN names n ON n.link = l.link JOIN documents d ON d.id = n.document
     WHERE NOT d.hidden AND NOT d.is_reserved AND d.summary != '' AND d.kind != 'source' AND ${IS_ORIGINAL} ORDER BY uses DESC LIMIT 2`,
  );
  const hasModel = (await models.settings.choiceFor('answer')).provider !== 'none';
  const hasVectors = (await search.vectors.status()).choice.provider !== 'none';
  const ask = (message: string): Suggestion => ({ text: message, message });
  const all: (Suggestion | false)[] = [
    disputes > 0 && { text: `Review ${plural(disputes, 'dispute')}`, screen: 'review' },
    waiting > 0 && { text: `Compile ${plural(waiting, 'waiting source')}`, screen: 'sources' },
    !!db.one(`SELECT 1 FROM documents WHERE status = 'stale' LIMIT 1`) && ask('What is stale?'),
    !!gap && { text: `Add a source on “${gap}”`, screen: 'sources' },
    ...mostLinked.map((title) => ask(`Tell me about ${title}`)),
    !hasVectors && pages >= PAGES_WORTH_MEANING && { text: 'Turn on search by meaning', screen: 'settings' },
    pages >= PAGES_WORTH_ROUTING &&
      !findDocument(db, LAYOUT.routing) && {
        text: 'Sort pages into branches',
        screen: 'settings',
      },
    !hasModel && { text: 'Choose a model for written answers', screen: 'settings' },
    !!db.one('SELECT 1 FROM changes LIMIT 1') && ask('What changed this week?'),
  ];
  return all.filter((suggestion) => suggestion !== false).slice(0, MAX_SUGGESTIONS);
}
