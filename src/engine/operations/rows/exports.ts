import { z } from 'zod';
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
