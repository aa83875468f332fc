import { z } from 'zod';
import { annotate, listAnnotations } from '../../knowledge/annotations';
import { DECISION_STATUSES, listDecisions } from '../../knowledge/decisions';
import { isSameEntity, listEntities } from '../../knowledge/entities';
import { documentNamed } from '../../knowledge/notes';
import { recordDecision, updateDecision } from '../../knowledge/record-decision';
import { webAddress } from '../../sources/web/address';
import { operation } from '../operation';

const name = z.string().trim().min(1).max(300);
const prose = z.string().max(100_000);
const status = z.enum(DECISION_STATUSES);

const decision = z.object({
  title: name.describe('What was decided, in a few words'),
  status: status.default('proposed'),
  context: prose.optional().describe('The situation that called for a decision'),
  decision: prose.trim().min(1).describe('What will be done'),
  consequences: prose.optional().describe('What becomes easier or harder'),
  supersedes: name.optional().describe('The path of the decision that this one replaces'),
  claims: z.array(z.string()).optional().describe('The ids of the claims that it rests on'),
});

export const record_decision = operation({
  description: 'Write a decision record in wiki/decisions/.',
  schema: decision,
  writes: true,
  run: (fields, { session, actor }) => recordDecision(session.wiki, fields, actor),
});

export const update_decision = operation({
  description: 'Change the given fields of a decision record, and leave the rest of its file as it is.',
  schema: decision.extend({ status }).partial().extend({ path: name }),
  writes: true,
  run: ({ path, ...fields }, { session, actor }) => updateDecision(session.wiki, path, fields, actor),
});

export const list_decisions = operation({
  description: 'List the decision records anywhere in the folder. One is flagged if a claim under it no longer stands.',
  schema: z.object({
    status: z.string().trim().toLowerCase().optional().describe(DECISION_STATUSES.join(', ')),
    path: z.string().optional().describe('Only this record'),
  }),
  run: (wanted, { session }) => ({
    decisions: listDecisions(session.wiki.db, wanted.path)
      .filter((record) => !wanted.status || record.status === wanted.status)
      .map(({ id: _id, ...record }) => record),
  }),
});

export const annotate_url = operation({
  description: 'Write or update the one note on a web address, in wiki/references/. The address is not fetched.',
  schema: z.object({
    url: webAddress,
    summary: prose.trim().min(1).describe('What it says, and why that matters here'),
    title: name.optional(),
    tags: z.array(name).optional(),
    pages: z.array(name).optional().describe('The paths or titles of the pages that it concerns'),
    entities: z.array(name).optional().describe('Other things that it concerns, such as src/billing.ts:charge'),
    replace: z.boolean().optional().describe("Replace the note's tags, pages and entities instead of adding to them"),
  }),
  writes: true,
  run: (fields, { session, actor }) => annotate(session.wiki, fields, actor),
});

export const list_annotations = operation({
  description: 'List the notes on web addresses, or those with a tag, or about a page or entity.',
  schema: z.object({ tag: name.optional(), about: name.optional() }),
  run({ tag, about }, { session }) {
    const { db } = session.wiki;
    const page = about && documentNamed(db, about)?.path;
    return {
      annotations: listAnnotations(db)
        .filter(({ tags }) => !tag || tags.includes(tag))
        .filter(
          ({ pages, entities }) =>
            !about || pages.includes(page ?? '') || entities.some((entity) => isSameEntity(entity, about)),
        )
        .map(({ id: _id, ...note }) => note),
    };
  },
});

export const list_entities = operation({
  description: 'List the people, places, concepts and other things that the wiki knows of.',
  schema: z.object({
    type: name.optional().describe('Such as person, place or concept'),
    limit: z.int().positive().default(200),
    offset: z.int().nonnegative().default(0),
  }),
  run: (wanted, { session }) => listEntities(session.wiki.db, wanted),
});
