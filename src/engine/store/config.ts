import { parse } from 'smol-toml';
import { z } from 'zod';
import { IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { FORMAT_VERSION } from './history';

/** `.ibid/config.toml`. It travels with the folder, so it holds nothing that could redirect a key or spend money. */
export const configFile = z.object({
  format: z.number().default(FORMAT_VERSION),
  detail: z.enum(['brief', 'standard', 'thorough']).default('standard'),
});

export type Config = z.infer<typeof configFile>;

export const NEW_CONFIG = `format = ${FORMAT_VERSION}\n`;

export async function readConfig(folder: Folder): Promise<Config> {
  const text = (await (await folder.read(LAYOUT.config))?.text()) ?? '';
  try {
    return configFile.parse(parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new IbidError('bad_config', `${LAYOUT.config} cannot be read: ${cause}`);
  }
}

/** Sets one top-level key, and keeps the rest of the file. */
export function withSetting(toml: string, key: keyof Config, value: string | number | boolean): string {
  const line = `${key} = ${JSON.stringify(value)}`;
  const existing = new RegExp(`^${key}[ \\t]*=[ \\t]*("[^"\\n]*"|[^\\s#]+)`, 'm');
  return existing.test(toml) ? toml.replace(existing, () => line) : `${line}\n${toml}`;
}
