/** What the package ecosystems share: where their public metadata is, and how it is asked for. */
import { z } from 'zod';
import { IbidError } from '../../errors';
import type { Preferences } from '../../models/settings';
import { webAddress } from '../../sources/web/address';
import { download, downloadJson, NoSuchPage } from '../../sources/web/download';

/** A user may point each at a mirror. The choice stays in this browser. */
export const registryAddresses = z.object({
  npm: webAddress.default('https://registry.npmjs.org'),
  pypi: webAddress.default('https://pypi.org'),
  go: webAddress.default('https://proxy.golang.org'),
  /** Lists the files of Go's standard library, which is no module. */
  goSource: webAddress.default('https://api.github.com/repos/golang/go/contents/src'),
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

function undefinedIfMissing(error: unknown): undefined {
  if (!(error instanceof NoSuchPage)) throw error;
}

/** Undefined if the registry says that there is no such thing. */
export function request(url: string): Promise<Blob | undefined> {
  return download(url).then(({ body }) => body, undefinedIfMissing);
}

export function requestJson<Shape>(url: string, shape: z.ZodType<Shape>): Promise<Shape | undefined> {
  return downloadJson(url, shape).catch(undefinedIfMissing);
}

export function noSuchPackage(ecosystem: string, name: string, version?: string): IbidError {
  return new IbidError(
    'not_found',
    `There is no ${ecosystem} package ${name}${version ? ` at version ${version}` : ''}.`,
  );
}
