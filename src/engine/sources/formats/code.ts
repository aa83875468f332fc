/** Source code: its top-level comments are prose, and the code between them is carried over whole. */
import { baseName, extensionOf } from '../../folder/paths';
import { inertCode } from '../../markdown/inert';
import { foldSpace } from '../../text/words';
import { decodeText } from '../decode';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { LANGUAGES } from '../identify';

const HASH_COMMENT = /^(?:(?:#(?!!).*(?:\n|$))+|"""[\s\S]*?"""\n?)/;
const SLASH_COMMENT = /^(?:(?:\/\/.*(?:\n|$))+|\/\*[\s\S]*?\*\/[ \t]*(?:\n|$))/;
const DASH_COMMENT = /^(?:--.*(?:\n|$))+/;
const MARKS = /^\s*(?:\/\*+|\*+\/|\*|\/\/[/!]?|#+|--+|""")|\*+\/\s*$|"""\s*$/gm;
/** A blank line before an unindented one. */
const NEXT_DEFINITION = /\n\s*\n(?=[^\s})\]])/;

export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const extension = extensionOf(name);
  const language = LANGUAGES[extension] ?? '';
  const comment = /^(python|ruby|sh|r|toml|ini)$/.test(language)
    ? HASH_COMMENT
    : /^(sql|lua)$/.test(extension)
      ? DASH_COMMENT
      : SLASH_COMMENT;
  const builder = new TextBuilder();
  let rest = decodeText(bytes, name);
  let line = 1;
  const take = (length: number): string => {
    const taken = rest.slice(0, length);
    builder.at(`line ${line}`, `L${line}`);
    line += taken.split('\n').length - 1;
    rest = rest.slice(length);
    return taken;
  };
  for (take(/^\s*\n|^/.exec(rest)![0].length); rest; take(/^\s*\n|^/.exec(rest)![0].length)) {
    const remark = comment.exec(rest)?.[0];
    if (remark) {
      const isLicence = /copyright|SPDX-License/i.test(remark);
      for (const paragraph of take(remark.length)
        .split('\n')
        .map((text) => text.replace(MARKS, ''))
        .join('\n')
        .split(/\n\s*\n/))
        builder.add('paragraph', foldSpace(paragraph), { isAside: isLicence });
    } else {
      const code = take(NEXT_DEFINITION.exec(rest)?.index ?? rest.length).trimEnd();
      if (code) builder.add('code', inertCode(code, language));
    }
  }
  return builder.build({ title: baseName(name) });
}
