import { z } from 'zod';
import { IbidError } from '../../errors';
import { LAYOUT } from '../../folder/layout';
import { brief, readBrief, STARTER_TEMPLATES, type Template, template, withBrief } from '../../knowledge/templates';
import { readFrontmatter } from '../../markdown/frontmatter';
import { operation } from '../operation';
import type { Session } from '../session';

const OWN = 'templates';

async function ownTemplates({ host }: Session): Promise<Template[]> {
  return ((await host.preferences.get(OWN)) as Template[] | undefined) ?? [];
}

async function replaceTemplate(session: Session, name: string, replacements: Template[]): Promise<void> {
  const others = (await ownTemplates(session)).filter((other) => other.name !== name);
  await session.host.preferences.set(OWN, [...others, ...replacements]);
  session.host.notify({ type: 'changed' });
}

export const list_templates = operation({
  description: 'List the starter templates, and those saved in this browser.',
  schema: z.object({}),
  run: async (_args, { session }) => ({ starters: STARTER_TEMPLATES, own: await ownTemplates(session) }),
});

export const save_template = operation({
  description: 'Keep a purpose, page types and guidance in this browser, as a template for other wikis.',
  schema: template,
  userOnly: true,
  run: (saved, { session }) => replaceTemplate(session, saved.name, [saved]),
});

export const delete_template = operation({
  description: 'Delete a template that was saved in this browser.',
  schema: z.object({ name: z.string() }),
  userOnly: true,
  run: ({ name }, { session }) => replaceTemplate(session, name, []),
});

export const get_purpose = operation({
  description: "Read the wiki's purpose, page types and guidance.",
  schema: z.object({}),
  run: async (_args, { session }) => readBrief((await (await session.wiki.folder.read(LAYOUT.purpose))?.text()) ?? ''),
});

export const set_purpose = operation({
  description: "Set the wiki's purpose, page types and guidance, which steer later compiles.",
  schema: brief,
  writes: true,
  run: async (given, { session, actor }) => ({
    change: await session.wiki.writer.change({ reason: 'Set the purpose', actor }, async (workspace) => {
      const text = (await workspace.text(LAYOUT.purpose)) ?? '';
      const { error } = readFrontmatter(text);
      if (error) throw new IbidError('bad_frontmatter', `Mend the frontmatter of ${LAYOUT.purpose} first: ${error}`);
      await workspace.setText(LAYOUT.purpose, withBrief(text, given));
    }),
  }),
});
