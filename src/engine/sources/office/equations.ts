/** Office's equations as TeX. */
import type { Element } from '@xmldom/xmldom';
import { memoised } from '../../store/revisions';
import { attribute, child, children } from './xml-package';

const OPERATORS: Record<string, string> = {
  '∑': 'sum',
  '∏': 'prod',
  '∫': 'int',
  '∬': 'iint',
  '∭': 'iiint',
  '∮': 'oint',
  '⋃': 'bigcup',
  '⋂': 'bigcap',
};
const ACCENTS: Record<string, string> = {
  '\u0303': 'tilde',
  '\u0304': 'bar',
  '\u0305': 'bar',
  '\u0307': 'dot',
  '\u0308': 'ddot',
  '\u20d7': 'vec',
};

const escaped = (text: string): string => text.replace(/[{}%#$_]/g, '\\$&');

export function texOf(element: Element | undefined): string {
  if (!element) return '';
  const part = memoised((name: string) => texOf(child(element, name)));
  const script = (mark: string, name: string): string => (part(name) ? `${mark}{${part(name)}}` : '');
  const setting = (name: string): string | undefined =>
    attribute(child(element, `${element.localName}Pr`, name), 'val');
  const each = (name: string, joint: string): string => children(element, name).map(texOf).join(joint);
  switch (element.localName) {
    case 't':
      return escaped(element.textContent ?? '');
    case 'f':
      return setting('type') === 'noBar'
        ? `{${part('num')} \\atop ${part('den')}}`
        : `\\frac{${part('num')}}{${part('den')}}`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return `${part('e').length > 1 ? `{${part('e')}}` : part('e')}${script('_', 'sub')}${script('^', 'sup')}`;
    case 'sPre':
      return `{}${script('_', 'sub')}${script('^', 'sup')}${part('e')}`;
    case 'rad':
      return `\\sqrt${part('deg') ? `[${part('deg')}]` : ''}{${part('e')}}`;
    case 'nary': {
      const sign = setting('chr') ?? '∫';
      return `${OPERATORS[sign] ? `\\${OPERATORS[sign]}` : sign}${script('_', 'sub')}${script('^', 'sup')} ${part('e')}`;
    }
    case 'd':
      return `\\left${escaped(setting('begChr') ?? '(') || '.'}${each('e', setting('sepChr') ?? '|')}\\right${escaped(setting('endChr') ?? ')') || '.'}`;
    case 'func':
      return `${part('fName').replace(/[a-z]{2,}/i, '\\operatorname{$&}')}{${part('e')}}`;
    case 'limLow':
    case 'limUpp':
      return part('e') + script(element.localName === 'limLow' ? '_' : '^', 'lim');
    case 'acc':
      return `\\${ACCENTS[setting('chr') ?? ''] ?? 'hat'}{${part('e')}}`;
    case 'bar':
      return `\\${setting('pos') === 'top' ? 'overline' : 'underline'}{${part('e')}}`;
    case 'm':
      return `\\begin{matrix}${each('mr', ' \\\\ ')}\\end{matrix}`;
    case 'mr':
      return each('e', ' & ');
    case 'eqArr':
      return `\\begin{aligned}${each('e', ' \\\\ ')}\\end{aligned}`;
    default:
      return children(element).map(texOf).join('');
  }
}
