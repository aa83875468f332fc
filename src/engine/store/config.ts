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
  /** Which new pages wait in `wiki/candidates/`. */
  staging: z.enum(['off', 'doubtful', 'all']).default('off'),
  adversarial_max_per_page: z.int().min(1).max(20).default(5),
  /** A page with this many warnings is withheld. Zero turns the gate off. */
  adversarial_gate_threshold: z.int().min(0).max(20).default(3),
  /** The age at which lint reports the snapshot of a URL. */
  snapshot_days: z.int().positive().default(90),
});

export type Config = z.infer<typeof configFile>;

export const NEW_CONFIG = `format = ${FORMAT_VERSION}\nadversarial_gate_threshold = 3\n`;

export async function readConfig(folder: Folder): Promise<Config> {
  return parseConfig((await (await folder.read(LAYOUT.config))?.text()) ?? '');
}

export function parseConfig(text: string): Config {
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
