import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TIERS } from '../../src/engine/store/events';
import { assess, DAMPING, type Grounds } from '../../src/engine/trust/confidence';
import { TIER_WEIGHTS } from '../../src/engine/trust/quality';
import { type Engine, openEngine } from '../support/node-engine';

const tier = fc.constantFrom(...TIERS);
const support = fc.record({
  name: fc.constant('S'),
  origin: fc.constantFrom('a', 'b', 'c'),
  tier,
  years: fc.nat(60),
  isOutdated: fc.boolean(),
});
const share = fc.nat(100).map((n) => n / 100);
const grounds = fc.record({
  supports: fc.array(support, { minLength: 1, maxLength: 4 }),
  challenges: fc.array(support, { maxLength: 2 }),
  hasGivenWay: fc.boolean(),
  doubts: fc.subarray(['Doubted.']),
  losses: fc.array(share, { maxLength: 2 }),
});
const of = (base: Grounds, changed: Partial<Grounds> = {}) => assess({ ...base, ...changed }).confidence;
const holds = <T>(property: fc.IProperty<T>) => fc.assert(property, { seed: 4, numRuns: 300 });

test('agreement never lowers confidence, and it stays between 0 and 1', () => {
  holds(
    fc.property(grounds, support, (base, more) => {
      const after = of(base, { supports: [...base.supports, more] });
      return of(base) >= 0 && after >= of(base) && after <= 1;
    }),
  );
});

test('repeating a source never raises confidence', () => {
  holds(fc.property(grounds, (base) => of(base, { supports: [...base.supports, base.supports[0]] }) === of(base)));
});

test('a challenge counts by the challenger’s quality', () => {
  holds(
    fc.property(grounds, support, tier, (base, challenger, other) => {
      const [weak, strong] = [challenger.tier, other].sort((a, b) => TIER_WEIGHTS[a] - TIER_WEIGHTS[b]);
      const loss = (name) => assess({ ...base, challenges: [{ ...challenger, tier: name }] }).loss;
      return loss(weak) > assess({ ...base, challenges: [] }).loss && (weak === strong || loss(strong) > loss(weak));
    }),
  );
});

test('age never raises confidence', () => {
  holds(
    fc.property(
      grounds,
      fc.nat(50),
      (base, later) =>
        of(base, { supports: base.supports.map((each) => ({ ...each, years: each.years + later })) }) <= of(base),
    ),
  );
});

test('a cascade passes on a loss, damped', () => {
  holds(
    fc.property(support, share, (own, lost) => {
      const { loss } = assess({ supports: [own], challenges: [], hasGivenWay: false, doubts: [], losses: [lost] });
      return loss <= lost * DAMPING + 1e-9 && loss > 0 === lost > 0;
    }),
  );
});

test('in a wiki, a second source raises a claim, time lowers it, and what rests on it follows a dispute', async () => {
  let year = 2030;
  const { add, claims, session } = await openEngine({}, { now: () => new Date(Date.UTC(year, 0, 1)) });
  const confidences = async () => (await claims()).map(({ confidence }) => confidence);
  await add('Survey', 'Tarn Mill is a water mill. Tarn Mill closed in 1952.');
  const [lead, closing] = await claims();
  await session.wiki.writer.change({ reason: 'Link', actor: 'user' }, ({ events }) => {
    events.push({ type: 'depends', page: lead.page, claim: lead.id, on: [closing.id] });
  });
  await add('Report', 'Tarn Mill is a water mill.');
  expect(await confidences()).toEqual([0.84, 0.6]);
  await add('Guide', 'Tarn Mill closed in 1960. Tarn Mill has a slate roof.');
  expect((await confidences())[0]).toBe(0.66);
  year += 10;
  expect((await confidences())[0]).toBeLessThan(0.66);
});

const SUBJECTS = ['Tarn Mill', 'Holm Weir'];
const FACTS = [
  (n) => `was built in ${1900 + n}.`,
  (n) => `is ${10 + n} metres high.`,
  (n) => `is ${n ? 'not ' : ''}open to visitors.`,
  () => 'stands on granite.',
];
const source = fc
  .tuple(
    fc.constantFrom(...SUBJECTS),
    fc.uniqueArray(fc.tuple(fc.nat(3), fc.nat(2)), { selector: ([fact]) => fact, minLength: 1 }),
  )
  .map(([subject, facts]) =>
    [`${subject} is a listed building.`, ...facts.map(([fact, n]) => `${subject} ${FACTS[fact](n)}`)].join(' '),
  );
const sources = fc.uniqueArray(source, { minLength: 2, maxLength: 4 });
const inWikis = (property) => fc.assert(property, { seed: 4, numRuns: 6 });

async function wikiOf(texts: string[]) {
  const engine = await openEngine();
  const added = [];
  for (const [at, text] of texts.entries()) added.push(await engine.add(`Source ${at}`, text));
  return { ...engine, added };
}

const claimsById = async ({ claims }: Engine) => Object.fromEntries((await claims()).map((claim) => [claim.id, claim]));

test('adding and then removing a source restores every other claim', async () => {
  await inWikis(
    fc.asyncProperty(sources, async ([extra, ...texts]) => {
      const wiki = await wikiOf(texts);
      const before = [await claimsById(wiki), await wiki.call('status')];
      await wiki.call('remove_source', { path: (await wiki.add('Extra', extra)).source });
      expect([await claimsById(wiki), await wiki.call('status')]).toEqual(before);
    }),
  );
});

test('undoing the latest change restores the bytes', async () => {
  await inWikis(
    fc.asyncProperty(sources, fc.nat(), async ([extra, ...texts], pick) => {
      const { add, call, claims, disk, added } = await wikiOf(texts);
      const all = await claims();
      const { id, page } = all[pick % all.length];
      const [dispute] = (await call('list_disputes')).disputes;
      const actions = [
        () => add('Extra', extra),
        () => call('remove_source', { path: added[pick % added.length].source }),
        () => call(pick % 2 ? 'delete_claim' : 'edit_claim', { id, text: 'Mine.' }),
        () =>
          dispute
            ? call('resolve_dispute', { id: dispute.id, outcome: 'pick', winner: dispute.claims[pick % 2] })
            : call('set_status', { page, status: 'archived' }),
      ];
      for (const act of actions) {
        const before = [disk.snapshot(), disk.snapshot('sources'), await claims()];
        await call('undo', { change: (await act()).change });
        expect([disk.snapshot(), disk.snapshot('sources'), await claims()]).toEqual(before);
      }
    }),
  );
});

test('undoing an older change or removing a source never deletes a person’s text or an original', async () => {
  await inWikis(
    fc.asyncProperty(sources, fc.nat(), fc.array(fc.boolean(), { minLength: 4 }), async (texts, pick, byUndo) => {
      const { call, claims, disk, added } = await wikiOf(texts);
      const all = await claims();
      const { page, text } = all[pick % all.length];
      disk.edit(page, (old) =>
        old.replace(`${text}[^`, `I saw that ${text}[^`).replace('\n\n[^', '\n\n## Mine\n\nMy own note.\n\n[^'),
      );
      await call('settle');
      await call('edit_metadata', { page, tags: ['visited'] });
      for (const [at, { source: path, change }] of added.entries()) {
        await (byUndo[at] ? call('undo', { change }) : call('remove_source', { path }));
        for (const mine of [`I saw that ${text}`, '## Mine\n\nMy own note.', 'tags: [visited]'])
          expect(disk.read(page)).toContain(mine);
      }
      expect(Object.values(disk.snapshot('.ibid/removed')).sort()).toEqual(texts.toSorted());
    }),
  );
});
