import { escapeUTF8 } from 'entities';
import { groupBy, unique } from '../../collections';
import { inert } from '../../markdown/inert';
import { datedClaims } from '../../store/dated-claims';
import { type ExportFiles, markOf, type Snapshot } from '../snapshot';

export function render({ wiki, name, byPath }: Snapshot): ExportFiles {
  const entries = datedClaims(wiki.db).flatMap(({ id, date, page, pageTitle }) => {
    const claim = byPath.get(page)?.claims.find((other) => other.id === id);
    if (!claim) return [];
    const mark = markOf(claim);
    const sources = unique(claim.evidence.map((cited) => cited.name)).join('; ');
    return { id, date, title: pageTitle, text: `${mark ? `(${mark}) ` : ''}${claim.text} — ${sources}` };
  });
  const years = [...groupBy(entries, ({ date }) => date.slice(0, 4))].flatMap(([year, group]) => [
    `## ${year}`,
    group.map(({ date, title, text }) => `- **${date}** ${inert(title)}: ${inert(text)}`).join('\n'),
  ]);
  // TimelineJS reads its text fields as HTML.
  const events = entries.map(({ id, date, title, text }) => {
    const [year, month, day] = date.split('-').map(Number);
    return {
      unique_id: id,
      start_date: { year, month, day },
      text: { headline: escapeUTF8(title), text: escapeUTF8(text) },
    };
  });
  return new Map([
    [
      'timeline.md',
      `${[`# Timeline of ${inert(name)}`, ...(years.length > 0 ? years : ['No claim states a date.'])].join('\n\n')}\n`,
    ],
    ['timeline.json', JSON.stringify({ title: { text: { headline: escapeUTF8(name) } }, events }, null, 2)],
  ]);
}
