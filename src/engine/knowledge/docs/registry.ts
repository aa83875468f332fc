/** What the package ecosystems share: where their public metadata is, and how it is asked for. */
import { z } from 'zod';
import { hasCode, IbidError } from '../../errors';
import type { Preferences } from '../../models/settings';
import { download } from '../../sources/web/download';

const address = z.url({ protocol: /^https?$/ });

/** A user may point each at a mirror. The choice stays in this browser. */
export const registryAddresses = z.object({
  npm: address.default('https://registry.npmjs.org'),
  pypi: address.default('https://pypi.org'),
  go: address.default('https://proxy.golang.org'),
  /** Lists the files of Go's standard library, which is no module. */
  goSource: address.default('https://api.github.com/repos/golang/go/contents/src'),
});
export type Registries = z.output<typeof registryAddresses>;

export const REGISTRIES = 'documentation registries';

export interface PackageDocs {
  version: string;
  summary: string;
  /** The whole documentation. */
  text: string;
  isMarkdown: boolean;
}

/** Without a version, it reads the latest. */
export type DocsReader = (registries: Registries, name: string, version?: string) => Promise<PackageDocs>;

export async function registriesOf(preferences: Preferences): Promise<Registries> {
  return registryAddresses.parse((await preferences.get(REGISTRIES)) ?? {});
}

export const below = (base: string, path: string): string => `${base.replace(/\/$/, '')}/${path}`;

/** Undefined if the registry says that there is no such thing. */
export async function request(url: string): Promise<Blob | undefined> {
  try {
    return (await download(url)).body;
  } catch (error) {
    if (hasCode(error, 'error_page') && /HTTP (404|410)/.test(error.message)) return undefined;
    throw error;
  }
}

export async function requestJson<Shape>(url: string, shape: z.ZodType<Shape>): Promise<Shape | undefined> {
  const text = await (await request(url))?.text();
  try {
    return text === undefined ? undefined : shape.parse(JSON.parse(text));
  } catch {
    throw new IbidError('bad_reply', `${new URL(url).host} did not answer as a package registry does.`);
  }
}

export function noSuchPackage(ecosystem: string, name: string, version?: string): IbidError {
  return new IbidError(
    'not_found',
    `There is no ${ecosystem} package ${name}${version ? ` at version ${version}` : ''}.`,
  );
}
