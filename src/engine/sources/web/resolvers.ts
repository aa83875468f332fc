/** Sites whose pages a browser may not read, and which offer the same text at an address that it may. */
import { z } from 'zod';
import { hasCode, IbidError } from '../../errors';
import { decodePath } from '../../markdown/citations';
import { dateIn, isoOf } from '../facts';
import { download, downloadJson } from './download';
import { htmlSnapshot, type Snapshot, snapshotOf } from './snapshot';

type Resolver = (url: URL, signal?: AbortSignal) => Promise<Snapshot> | undefined;

const wikipediaReply = z.object({
  parse: z.object({ title: z.string(), text: z.string() }).optional(),
  error: z.object({ info: z.string() }).optional(),
});

const wikipedia: Resolver = ({ hostname, pathname, searchParams }, signal) => {
  const language = /^([a-z-]+)\.(?:m\.)?wikipedia\.org$/.exec(hostname)?.[1];
  const page = searchParams.get('title') ?? decodePath(/^\/wiki\/(.+)/.exec(pathname)?.[1] ?? '');
  const oldid = searchParams.get('oldid');
  if (!language || !(page || oldid)) return undefined;
  const query = new URLSearchParams({
    action: 'parse',
    ...(oldid ? { oldid } : { page }),
    prop: 'text',
    redirects: '1',
    disableeditsection: '1',
    disablelimitreport: '1',
    format: 'json',
    formatversion: '2',
    origin: '*',
  });
  return downloadJson(`https://${language}.wikipedia.org/w/api.php?${query}`, wikipediaReply, { signal }).then(
    ({ parse, error }) => {
      if (!parse) throw new IbidError('error_page', `Wikipedia has no article “${page}”. ${error?.info ?? ''}`.trim());
      return htmlSnapshot(parse.title, parse.text, { authors: [] });
    },
  );
};

async function arxivPaper(id: string, signal?: AbortSignal): Promise<Snapshot> {
  const snapshot = snapshotOf(await download(`https://arxiv.org/pdf/${id}`, { signal }));
  return { ...snapshot, facts: { doi: `10.48550/arXiv.${id.replace(/v\d+$/, '')}` } };
}

const arxiv: Resolver = ({ hostname, pathname }, signal) => {
  const id = /^\/(?:abs|pdf|html)\/(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+\/\d{7}(?:v\d+)?)/i.exec(pathname)?.[1];
  return id && /^(www\.|export\.)?arxiv\.org$/.test(hostname) ? arxivPaper(id, signal) : undefined;
};

const post = z.object({
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  created_at: z.string(),
});

async function githubThread(repository: string, number: string, signal?: AbortSignal): Promise<Snapshot> {
  const api = `https://api.github.com/repos/${repository}/issues/${number}`;
  const issue = await downloadJson(api, post.extend({ title: z.string(), comments: z.number() }), { signal });
  const comments = await downloadJson(`${api}/comments?per_page=100`, z.array(post), { signal });
  const posts = [issue, ...comments].map(
    ({ user, created_at, body }) => `## ${user?.login ?? 'ghost'}, ${dateIn(created_at)}\n\n${body ?? ''}\n`,
  );
  const omissions =
    issue.comments > comments.length
      ? [`Only the first ${comments.length} of ${issue.comments} comments were read.`]
      : [];
  return {
    body: new Blob([`# ${issue.title}\n\n${posts.join('\n')}`]),
    extension: 'md',
    facts: { date: dateIn(issue.created_at), omissions },
  };
}

const github: Resolver = ({ hostname, pathname }, signal) => {
  const [, repository, view, rest = ''] =
    /^\/([\w.-]+\/[\w.-]+?)(?:\.git)?(?:\/(\w+)\/(.+?))?\/?$/.exec(pathname) ?? [];
  if (!repository || !/^(www\.)?github\.com$/.test(hostname)) return undefined;
  if (view === 'issues' || view === 'pull')
    return /^\d+/.test(rest) ? githubThread(repository, String(parseInt(rest)), signal) : undefined;
  const path = !view
    ? 'HEAD/README.md'
    : view === 'tree'
      ? `${rest}/README.md`
      : /^(blob|raw)$/.test(view)
        ? rest
        : undefined;
  if (!path) return undefined;
  return download(`https://raw.githubusercontent.com/${repository}/${path}`, { signal })
    .then(snapshotOf)
    .catch(async (error: unknown) => {
      if (view || !hasCode(error, 'error_page')) throw error;
      // The API finds a README under any of its names, but allows few requests.
      const { body } = await download(`https://api.github.com/repos/${repository}/readme`, {
        signal,
        accept: 'application/vnd.github.raw',
      });
      return { body, extension: 'md' };
    });
};

const crossrefReply = z.object({
  message: z.object({
    title: z.array(z.string()).default([]),
    author: z
      .array(z.object({ given: z.string().optional(), family: z.string().optional(), name: z.string().optional() }))
      .default([]),
    issued: z.object({ 'date-parts': z.array(z.array(z.number().nullable())) }).optional(),
    abstract: z.string().optional(),
    link: z.array(z.object({ URL: z.string(), 'content-type': z.string().optional() })).default([]),
  }),
});

/** The publisher's PDF where a browser may read it, and otherwise the abstract, which the source then says. */
async function crossrefWork(doi: string, signal?: AbortSignal): Promise<Snapshot> {
  const api = `https://api.crossref.org/works/${encodeURIComponent(doi)}`;
  const { message: work } = await downloadJson(api, crossrefReply, { signal });
  const title = (work.title[0] ?? doi).replace(/<[^>]+>/g, '');
  const facts = {
    doi,
    title,
    authors: work.author.map(({ given, family, name }) => name ?? [given, family].filter(Boolean).join(' ')),
    date: isoOf(work.issued?.['date-parts'][0] ?? []) || undefined,
  };
  const link = work.link.find(
    (candidate) => candidate.URL.startsWith('https://') && /pdf/.test(`${candidate['content-type']} ${candidate.URL}`),
  );
  const paper = link && (await download(link.URL, { signal }).catch(() => signal?.throwIfAborted()));
  if (paper?.type === 'application/pdf') return { ...snapshotOf(paper), facts };
  if (!work.abstract)
    throw new IbidError(
      'unreachable',
      `The publisher of “${title}” does not let other sites read it, and lists no abstract.`,
    );
  const abstract = work.abstract.replace(/<(\/?)jats:title/g, '<$1h2').replace(/<(\/?)jats:/g, '<$1');
  return htmlSnapshot(title, abstract, {
    ...facts,
    omissions: ['Only the abstract could be fetched. Add the PDF for the rest.'],
  });
}

const doi: Resolver = ({ hostname, pathname }, signal) => {
  const name = decodePath(pathname.slice(1));
  if (!/^(dx\.|www\.)?doi\.org$/.test(hostname) || !name.startsWith('10.')) return undefined;
  const preprint = /^10\.48550\/arxiv\.(.+)/i.exec(name)?.[1];
  return preprint ? arxivPaper(preprint, signal) : crossrefWork(name, signal);
};

/** Undefined if the address is none of these sites'. */
export function resolve(url: URL, signal?: AbortSignal): Promise<Snapshot> | undefined {
  return wikipedia(url, signal) ?? arxiv(url, signal) ?? github(url, signal) ?? doi(url, signal);
}
