/** What `go doc -all` shows, as Markdown: the synopsis, and each exported declaration with its doc comment. */
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/go';
import { groupBy, maxBy } from '../../collections';
import { inert, inertCode } from '../../markdown/inert';
import { lineRemovals, splice } from '../../markdown/splice';
import { sentencesOf, type Span } from '../../text/sentences';
import { foldSpace } from '../../text/words';

export interface GoFile {
  name: string;
  text: string;
}

interface Declaration {
  heading: string;
  /** Sorts constants, variables, functions and types in that order, with each method after its type. */
  order: string;
  code: string;
  comment: string;
}

const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);
const textOf = (source: string, node: SyntaxNode | null | undefined): string =>
  node ? source.slice(node.from, node.to) : '';

/** The comments that stand directly above a node, each on a line of its own. */
function commentsAbove(source: string, node: SyntaxNode): SyntaxNode[] {
  const comments: SyntaxNode[] = [];
  for (
    let next = node, above = node.prevSibling;
    above?.name.endsWith('Comment');
    next = above, above = above.prevSibling
  ) {
    const lineStart = source.lastIndexOf('\n', above.from) + 1;
    if (/\n\s*\n/.test(source.slice(above.to, next.from)) || source.slice(lineStart, above.from).trim()) break;
    comments.unshift(above);
  }
  return comments;
}

function docComment(source: string, node: SyntaxNode): string {
  return commentsAbove(source, node)
    .map((comment) => textOf(source, comment))
    .filter((comment) => !/^\/\/[a-z0-9]+:\S/.test(comment))
    .map((comment) => comment.replace(/^\/\/ ?|^\/\*|\*\/$/g, ''))
    .join('\n')
    .replace(/^\n+|\s+$/g, '');
}

/** Go's comment syntax: indented lines are code or a list, "# " opens a heading, and the rest is paragraphs. */
function commentAsMarkdown(comment: string): string[] {
  const runs = comment.match(/^[ \t].*(\n+[ \t].*)*|^\S.*(\n\S.*)*/gm) ?? [];
  return runs
    .filter((run) => run.trim())
    .map((run) => {
      if (/^\s+([-*+•]|\d+[.)]) /.test(run)) {
        return run
          .split(/^\s+(?:[-*+•]|\d+[.)]) /m)
          .slice(1)
          .map((item) => `- ${inert(item)}`)
          .join('\n');
      }
      if (/^\s/.test(run)) return inertCode(run.replace(/^\t/gm, ''), 'go');
      const prose = inert(run.replace(/^# /, '').replace(/(?<![\w\]])\[(\*?[\w./]+)\](?![\w:])/g, '$1'));
      return /^# .*$/.test(run) ? `### ${prose}` : prose;
    });
}

/** The names that a spec, field or interface method declares. An embedded field has its type's. */
function namesOf(source: string, node: SyntaxNode): string[] {
  const names = [...node.getChildren('DefName'), ...node.getChildren('FieldName')].map((name) => textOf(source, name));
  return names.length > 0 ? names : [/([\p{L}\d_]+)(\[.*)?(\s+[`"].*)?$/u.exec(textOf(source, node))?.[1] ?? ''];
}

function withoutUnexported(source: string, declaration: SyntaxNode): string {
  const hidden: Span[] = [];
  const visit = (parent: SyntaxNode): void => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.name === 'Block' || node.name === 'LiteralValue') {
        if (textOf(source, node).includes('\n')) bodies.push(node);
      } else if (/^(FieldDecl|MethodElem|\w+Spec)$/.test(node.name) && !namesOf(source, node).some(isExported)) {
        const isOnOwnLine = !source.slice(source.lastIndexOf('\n', node.from) + 1, node.from).trim();
        const start = (commentsAbove(source, node)[0] ?? node).from - declaration.from;
        if (isOnOwnLine) hidden.push({ start, end: node.to - declaration.from });
      } else visit(node);
    }
  };
  const bodies: SyntaxNode[] = [];
  visit(declaration);
  const code = textOf(source, declaration);
  const elided = bodies.map(({ from, to }) => ({
    start: from - declaration.from,
    end: to - declaration.from,
    insert: '{ /* … */ }',
  }));
  return splice(code, [...lineRemovals(code, hidden), ...elided]);
}

function declarationOf(source: string, node: SyntaxNode): Declaration | undefined {
  const comment = docComment(source, node);
  if (node.name === 'FunctionDecl' || node.name === 'MethodDecl') {
    const [name = ''] = namesOf(source, node);
    const receiver =
      node.name === 'MethodDecl'
        ? /([\p{L}\d_]+)(\[.*\])?\s*\)$/u.exec(textOf(source, node.getChild('Parameters')))?.[1]
        : undefined;
    if (!isExported(name) || (receiver && !isExported(receiver))) return undefined;
    const code = source.slice(node.from, node.getChild('Block')?.from ?? node.to).trimEnd();
    return {
      heading: `func ${receiver ? `${receiver}.` : ''}${name}`,
      order: receiver ? `3 ${receiver} ${name}` : `2 ${name}`,
      code,
      comment,
    };
  }
  const kind = /^(Const|Var|Type)Decl$/.exec(node.name)?.[1];
  if (!kind) return undefined;
  const specs = (node.getChild('SpecList') ?? node).getChildren(`${kind}Spec`);
  const [name, ...others] = specs.flatMap((spec) => namesOf(source, spec)).filter(isExported);
  if (!name) return undefined;
  const heading = `${kind.toLowerCase()} ${name}${others.length > 0 ? ' and others' : ''}`;
  return {
    heading,
    order: `${{ Const: 0, Var: 1 }[kind] ?? 3} ${name}`,
    code: withoutUnexported(source, node),
    comment,
  };
}

export function goDoc(importPath: string, files: GoFile[]): { summary: string; text: string } {
  const parsed = files.flatMap(({ name, text }) => {
    const source = text.replaceAll('\r', '');
    const top = parser.parse(source).topNode;
    const clause = top.getChild('PackageClause');
    if (!clause || /^\/\/(go:build| \+build) ignore$/m.test(source.slice(0, clause.from))) return [];
    return { name, source, top, clause, packageName: textOf(source, clause.getChild('DefName')) };
  });
  const own = maxBy(groupBy(parsed, ({ packageName }) => packageName).values(), (group) => group.length) ?? [];
  const overview = own
    .toSorted((a, b) => Number(b.name === 'doc.go') - Number(a.name === 'doc.go'))
    .map(({ source, clause }) => docComment(source, clause))
    .filter((comment) => comment && !/^(Copyright|Code generated)/.test(comment))
    .join('\n\n');

  // Files for different platforms declare the same names: the first that has a comment stands for them.
  const declarations = new Map<string, Declaration>();
  for (const { source, top } of own) {
    for (let node = top.firstChild; node; node = node.nextSibling) {
      const found = declarationOf(source, node);
      if (found && !declarations.get(found.order)?.comment) declarations.set(found.order, found);
    }
  }
  const sections = [...declarations.values()]
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .flatMap(({ heading, code, comment }) => [
      `## ${inert(heading)}`,
      inertCode(code, 'go'),
      ...commentAsMarkdown(comment),
    ]);
  return {
    summary: sentencesOf(foldSpace(overview.split('\n\n')[0]!))[0] ?? '',
    text: [...commentAsMarkdown(overview), inertCode(`import "${importPath}"`, 'go'), ...sections].join('\n\n'),
  };
}
