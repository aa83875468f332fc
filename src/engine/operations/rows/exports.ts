import { z } from 'zod';
import { type FormatName, FORMATS } from '../../exports/formats';
import { stemOf } from '../../folder/paths';
import { freePath, safeFileName } from '../../folder/safe-names';
import { operation } from '../operation';

const archive = z.object({ file: z.custom<File>((value) => value instanceof File, 'Give the zip archive as a File.') });

export const backup = operation({
  description: 'Pack the whole wiki, with its originals and history, into a zip archive.',
  schema: z.object({}),
  userOnly: true,
  run: async (_args, { session }) => (await import('../../exports/backup')).backUp(session.wiki),
});

export const check_backup = operation({
  description: 'Check that a zip archive can be restored, and propose a name for its wiki. It needs no open wiki.',
  schema: archive.extend({ taken: z.array(z.string()).default([]).describe('The names of other wikis') }),
  userOnly: true,
  async run({ file, taken }) {
    const { files } = await (await import('../../exports/backup')).readBackup(file);
    return { files: files.size, name: freePath(safeFileName(stemOf(file.name)), (name) => taken.includes(name)) };
  },
});

export const restore_backup = operation({
  description: 'Unpack a backup into the open folder. It is refused if it would overwrite anything.',
  schema: archive,
  writes: true,
  userOnly: true,
  run: async ({ file }, { session }) => (await import('../../exports/backup')).restore(session.wiki, file),
});

const exportChoice = z.object({
  format: z.enum(Object.keys(FORMATS) as FormatName[]),
  status: z
    .union([z.string().transform((one) => [one]), z.array(z.string()).min(1)])
    .optional()
    .describe('Only pages with this status, or one of these. "none" is for pages without one'),
  originals: z
    .boolean()
    .optional()
    .describe('Copy the cited originals too: by default for obsidian and okf, not for site'),
});

export const list_export_formats = operation({
  description: 'List the formats that the wiki can be exported in, and the statuses that its pages have.',
  schema: z.object({}),
  run: (_args, { session }) => ({
    formats: Object.entries(FORMATS).map(([name, { title, description }]) => ({
      name: name as FormatName,
      title,
      description,
    })),
    statuses: session.wiki.db.column<string>(
      `SELECT DISTINCT coalesce(status, 'none') FROM documents WHERE kind != 'source' AND NOT is_reserved ORDER BY 1`,
    ),
  }),
});

const exportWiki = operation({
  description: 'Export the wiki in another format, under exports/.',
  schema: exportChoice,
  writes: true,
  run: async ({ format, ...options }, { session }) =>
    (await import('../../exports/export')).writeExport(session.wiki, format, options),
});
export { exportWiki as export };

export const pack_export = operation({
  description: 'Get an export as one File, to download. It writes nothing.',
  schema: exportChoice,
  userOnly: true,
  run: async ({ format, ...options }, { session }) => ({
    file: await (await import('../../exports/export')).packExport(session.wiki, format, options),
  }),
});
