import { IbidError } from '../../errors';
import { isWebAddress } from '../../sources/web/address';

export const ECOSYSTEMS = ['npm', 'pypi', 'go', 'url'] as const;
export type Ecosystem = (typeof ECOSYSTEMS)[number];

/** Whose documentation is wanted. Without a version, the latest. */
export interface DocsTarget {
  ecosystem: Ecosystem;
  name: string;
  version?: string;
}

/** Names become parts of addresses, so nothing else is let through. */
const NAMES = {
  npm: /^(@\w[\w.-]*\/)?\w[\w.-]*$/,
  pypi: /^[a-z0-9][a-z0-9-]*$/,
  go: /^\w[\w.~-]*(\/\w[\w.~-]*)*$/,
};
const VERSION = /^\w[\w.+!-]*$/;

/** Reads "express", "npm:@scope/name@1.2.3", "pypi:requests==2.32.0", "golang.org/x/text/language" or an address. */
export function docsTarget(given: { name: string; ecosystem?: Ecosystem; version?: string }): DocsTarget {
  if (isWebAddress(given.name)) {
    return { ecosystem: 'url', name: given.name, version: given.version };
  }
  const [, prefix, bare = '', pin, suffix] = /^(?:(npm|pypi|go):)?(.+?)(?:(@|==)(.+))?$/.exec(given.name) ?? [];
  const guessed = pin === '==' ? 'pypi' : /^[^@].*\//.test(bare) ? 'go' : 'npm';
  const ecosystem = given.ecosystem ?? (prefix as Ecosystem | undefined) ?? guessed;
  const name = ecosystem === 'pypi' ? bare.toLowerCase().replace(/[-_.]+/g, '-') : bare;
  const version = given.version ?? suffix;
  if (ecosystem === 'url' || !NAMES[ecosystem].test(name)) {
    throw new IbidError('invalid_arguments', `“${given.name}” is not a package's name or a web address.`);
  }
  if (version !== undefined && !VERSION.test(version)) {
    throw new IbidError('invalid_arguments', `“${version}” is not an exact version. Ranges are not understood.`);
  }
  return { ecosystem, name, version: version === 'latest' ? undefined : version };
}
