import Papa from 'papaparse';
import { type ExportFiles, markOf, type Snapshot } from '../snapshot';

const COLUMNS =
  'page title status claim_id claim kind confidence standing source place quote first_line last_line'.split(' ');

export function render({ pages }: Snapshot): ExportFiles {
  const rows = pages.flatMap(({ path, title, status, claims }) =>
    claims.flatMap((claim) =>
      claim.evidence.map(({ source, name, quote, firstLine, lastLine }) => [
        path,
        title,
        status,
        claim.id,
        claim.text,
        claim.kind,
        claim.confidence.toFixed(2),
        markOf(claim),
        source,
        name,
        quote,
        firstLine,
        lastLine,
      ]),
    ),
  );
  const table = Papa.unparse([COLUMNS, ...rows], {
    escapeFormulae: /^[=+\-@\t\r＝＋－＠]/,
    quotes: (cell) => /[\t;]/.test(String(cell)),
  });
  // Excel reads UTF-8 only after a byte order mark.
  return new Map([['citations.csv', `\ufeff${table}\r\n`]]);
}
