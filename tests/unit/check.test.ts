import { expect, test } from 'vitest';
import { checkClaim } from '../../src/engine/trust/check';

const EVIDENCE =
  `Work on Kestrel Dam began in 1981, and the dam was completed on the 3rd of May 1987. It is 74 metres high and 310 metres
long. It may have displaced about 400 people and flooded more than 60 farms. Arden defeated Bexley in the vote. The board refused to
fund a fish ladder. Critics allege that the concrete is weak. The gates are not automatic.`.replaceAll('\n', ' ');

test.each([
  'Kestrel Dam was completed on May 3, 1987.',
  'Kestrel Dam is 310 meters long.',
  'Kestrel Dam is 310 metres long and 74 metres high.',
  'The dam may have displaced about 400 people.',
  'The gates of Kestrel Dam are not automatic.',
])('the check passes “%s”', (claim) => {
  expect(checkClaim(claim, EVIDENCE).reasons).toEqual([]);
});

test.each([
  'Kestrel Dam was completed in 1981.',
  'Kestrel Dam was completed on May 4, 1987.',
  'Kestrel Dam was completed on June 3, 1987.',
  'Kestrel Dam is 310 metres high and 74 metres long.',
  'Kestrel Dam is 74 feet high.',
  'Merrow Dam is 74 metres high.',
  'The dam displaced 400 people.',
  'It may have flooded 60 farms.',
  'Bexley defeated Arden in the vote.',
  'The board funded a fish ladder.',
  'The concrete is weak.',
  'The gates are automatic.',
  'Kestrel Dam was not completed in 1987.',
  'Work on Kestrel Dam stopped in 1981.',
])('the check stops “%s”', (claim) => {
  expect(checkClaim(claim, EVIDENCE).ok).toBe(false);
});
