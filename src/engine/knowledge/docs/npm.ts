import { parseTarGzip } from 'nanotar';
import { z } from 'zod';
import { webAddress } from '../../sources/web/address';
import { below, type DocsReader, noSuchPackage, request, requestJson } from './registry';

/** The registry cuts a README at about this length, and keeps only the latest version's. */
const CUT_AT = 60_000;
const README = /^[^/]+\/readme(\.(md|markdown|txt))?$/i;

const manifest = z.object({
  description: z.string().catch(''),
  dist: z.object({ tarball: webAddress }).optional(),
});
const packument = z.object({
  'dist-tags': z.record(z.string(), z.string()).default({}),
  versions: z.record(z.string(), z.unknown()).default({}),
  readme: z.string().catch(''),
});

async function readmeInArchive(url: string): Promise<string | undefined> {
  const archive = await request(url);
  const files =
    archive && (await parseTarGzip(await archive.arrayBuffer(), { filter: ({ name }) => README.test(name) }));
  return files?.[0]?.text;
}

export const read: DocsReader = async (registries, name, wanted) => {
  const found = await requestJson(below(registries.npm, name.replace('/', '%2f')), packument);
  const version = found?.['dist-tags'][wanted ?? 'latest'] ?? wanted;
  if (!found || !version || !Object.hasOwn(found.versions, version)) throw noSuchPackage('npm', name, wanted);
  const { description, dist } = manifest.parse(found.versions[version]);
  const listed =
    version === found['dist-tags'].latest && !found.readme.startsWith('ERROR: No README') ? found.readme : '';
  const isWhole = listed !== '' && new Blob([listed]).size < CUT_AT;
  const text = isWhole || !dist ? listed : ((await readmeInArchive(dist.tarball)) ?? listed);
  return { version, summary: description, text, isMarkdown: true };
};
