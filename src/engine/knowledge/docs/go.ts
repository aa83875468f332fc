/** Finds the source files of a Go package: in its module's archive, or for the standard library in Go's repository. */
import pLimit from 'p-limit';
import { z } from 'zod';
import { baseName, directoryOf } from '../../folder/paths';
import { unpackZip } from '../../folder/zip';
import { goDoc, type GoFile } from './go-doc';
import { below, type DocsReader, noSuchPackage, type Registries, request, requestJson } from './registry';

interface GoSource {
  version: string;
  files: GoFile[];
}

const PARALLEL_REQUESTS = 6;
const info = z.object({ Version: z.string() });
const listing = z.array(z.object({ name: z.string(), download_url: z.string().nullable() }));

/** The proxy protocol writes a capital as "!" and its small letter. */
const escaped = (text: string): string => text.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
const isCode = (name: string): boolean => /^[^_.].*(?<!_test)\.go$/.test(name);

/** The module is the longest prefix of the import path that the proxy knows and that holds the package. */
async function fromModule({ go }: Registries, path: string, wanted?: string): Promise<GoSource | undefined> {
  for (let module = path; module; module = directoryOf(module)) {
    const base = below(go, escaped(module));
    const found = await requestJson(`${base}/${wanted ? `@v/${escaped(wanted)}.info` : '@latest'}`, info);
    const archive = found && (await request(`${base}/@v/${escaped(found.Version)}.zip`));
    if (!archive) continue;
    const directory = `${module}@${found.Version}${path.slice(module.length)}`;
    const files: GoFile[] = [];
    for (const entry of await unpackZip(archive, `The archive of ${module}`)) {
      const name = baseName(entry.path);
      if (directoryOf(entry.path) === directory && isCode(name))
        files.push({ name, text: new TextDecoder().decode(await entry.read()) });
    }
    if (files.length > 0) return { version: found.Version, files };
  }
  return undefined;
}

async function latestGoRelease({ go }: Registries): Promise<string | undefined> {
  const toolchains = (await (await request(below(go, 'golang.org/toolchain/@v/list')))?.text()) ?? '';
  return toolchains
    .match(/go1\.\d+\.\d+/g)
    ?.sort(new Intl.Collator('en', { numeric: true }).compare)
    .at(-1);
}

async function fromStandardLibrary(
  registries: Registries,
  path: string,
  wanted?: string,
): Promise<GoSource | undefined> {
  const version = wanted?.replace(/^(go|v)?/, 'go') ?? (await latestGoRelease(registries));
  const entries = version && (await requestJson(below(registries.goSource, `${path}?ref=${version}`), listing));
  if (!entries) return undefined;
  const files = await pLimit(PARALLEL_REQUESTS).map(
    entries.filter(({ name, download_url: url }) => url && isCode(name)),
    async ({ name, download_url: url }) => ({ name, text: (await (await request(url!))?.text()) ?? '' }),
  );
  return files.length > 0 ? { version, files } : undefined;
}

export const read: DocsReader = async (registries, path, wanted) => {
  const source = await (path.split('/')[0]!.includes('.')
    ? fromModule(registries, path, wanted?.replace(/^(?=\d+\.)/, 'v'))
    : fromStandardLibrary(registries, path, wanted));
  if (!source) throw noSuchPackage('Go', path, wanted);
  return { version: source.version, ...goDoc(path, source.files), isMarkdown: true };
};
