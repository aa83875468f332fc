/** A zip archive is one source, whose citations name the file inside it. */
import { failureOf, hasCode, IbidError } from '../../errors';
import { stemOf } from '../../folder/paths';
import { extractBytes } from '../extract';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { checkLength, checkSize, LIMITS } from '../limits';
import { addPart } from '../parts';
import { filesIn } from '../unzip';

const CLUTTER = /(^|\/)(\.|__MACOSX\/|node_modules\/|Thumbs\.db$|desktop\.ini$)/;
const LISTED_OMISSIONS = 20;

/** A file in it that cannot be read is named in the omissions, and stops no other. */
export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const { depth, used } = options.archive ?? { depth: 0, used: { bytes: 0, entries: 0 } };
  if (depth >= LIMITS.archiveDepth)
    throw new IbidError(
      'too_large',
      `${options.name} lies inside ${LIMITS.archiveDepth} other archives. Unpack them first.`,
    );
  const archive = { depth: depth + 1, used };
  const files = (await filesIn(bytes, { ...options, archive }))
    .filter(({ path }) => !CLUTTER.test(path))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
  const builder = new TextBuilder();
  const omissions: string[] = [];
  let [hasScans, length] = [false, 0];
  for (const { path, size, read: unpack } of files) {
    options.onProgress?.();
    try {
      checkSize(path, size);
      const part = await extractBytes(await unpack(), { ...options, name: path, url: undefined, archive });
      builder.at(path);
      if (part.blocks[0]?.level !== 1) builder.add('heading', part.facts.title ?? stemOf(path), { level: 2 });
      addPart(builder, part, path);
      omissions.push(...(part.facts.omissions ?? []).map((omission) => `${path}: ${omission}`));
      hasScans ||= !!part.facts.hasScans;
      length += part.text.length;
    } catch (error) {
      if (used.bytes > LIMITS.archiveBytes || used.entries > LIMITS.archiveEntries) throw error;
      hasScans ||= hasCode(error, 'no_text');
      omissions.push(failureOf(error).message);
    }
    checkLength(options.name, length);
  }
  if (length === 0)
    throw new IbidError(
      hasScans ? 'no_text' : 'empty_source',
      `${options.name} holds no file that can be read. ${omissions[0] ?? ''}`.trim(),
    );
  const more = omissions.splice(LISTED_OMISSIONS).length;
  return builder.build({ hasScans, omissions: more > 0 ? [...omissions, `${more} more were left out.`] : omissions });
}
