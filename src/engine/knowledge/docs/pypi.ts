import { z } from 'zod';
import { below, type DocsReader, noSuchPackage, requestJson } from './registry';

const text = z.string().catch('');
const release = z.object({
  info: z.object({ version: z.string(), summary: text, description: text, description_content_type: text }),
});

export const read: DocsReader = async (registries, name, wanted) => {
  const found = await requestJson(below(registries.pypi, `pypi/${name}/${wanted ? `${wanted}/` : ''}json`), release);
  if (!found) throw noSuchPackage('PyPI', name, wanted);
  const { version, summary, description, description_content_type: type } = found.info;
  return { version, summary, text: description, isMarkdown: type.startsWith('text/markdown') };
};
