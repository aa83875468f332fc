/** What a wiki is for, kept in `wiki/purpose.md`: the purpose as its text, page types and guidance in its frontmatter. */
import { z } from 'zod';
import { listOf, readFrontmatter, setFrontmatter, textOf } from '../markdown/frontmatter';

export const brief = z.object({
  purpose: z.string().trim(),
  pageTypes: z.array(z.string().trim().toLowerCase().min(1).max(30)).max(16),
  guidance: z.string().trim().max(1000),
});
export const template = brief.extend({ name: z.string().trim().min(1).max(60) });

export type Brief = z.infer<typeof brief>;
export type Template = z.infer<typeof template>;

export const STARTER_TEMPLATES: Template[] = [
  {
    name: 'Research',
    purpose: 'Follow a field of research: its questions, methods, data, results and their limits.',
    pageTypes: ['concept', 'method', 'dataset', 'finding', 'person', 'work'],
    guidance: 'Keep figures with their units and conditions. Say whose result each one is.',
  },
  {
    name: 'Software project',
    purpose: 'Explain a software system: its components, interfaces, procedures and the reasons for its design.',
    pageTypes: ['component', 'interface', 'concept', 'procedure', 'incident', 'tool'],
    guidance: 'Keep names, commands, versions and defaults exactly as they are written.',
  },
  {
    name: 'Due diligence',
    purpose: 'Assess a company: its owners, people, products, finances, contracts, obligations and risks.',
    pageTypes: ['organisation', 'person', 'product', 'contract', 'financials', 'risk', 'event'],
    guidance: "Date every amount. Keep the company's own statements apart from independent ones.",
  },
  {
    name: 'Course',
    purpose: 'Learn a subject: its definitions, principles, worked examples and how they build on each other.',
    pageTypes: ['concept', 'principle', 'method', 'example', 'person'],
    guidance: 'Put the definition first, then an example. Keep formulas whole.',
  },
  {
    name: 'Personal',
    purpose: 'Remember what I read and plan: ideas, people, places, projects and practical advice.',
    pageTypes: ['idea', 'person', 'place', 'project', 'book', 'how-to'],
    guidance: 'Keep pages short and practical. Keep dates, amounts and addresses.',
  },
  {
    name: 'Investigation',
    purpose: 'Establish who did what, when and where, and who says so.',
    pageTypes: ['person', 'organisation', 'place', 'event', 'document'],
    guidance: 'Attribute every allegation, and keep each denial. Keep exact dates.',
  },
  {
    name: 'Law and policy',
    purpose: 'Know which rules apply: duties, exceptions, deadlines, penalties and the decisions that interpret them.',
    pageTypes: ['rule', 'case', 'definition', 'authority', 'procedure'],
    guidance: 'Keep the exact wording of duties and exceptions, with their jurisdiction and date.',
  },
  {
    name: 'Market study',
    purpose: 'Understand a market: its customers, their needs, competitors, products, prices and trends.',
    pageTypes: ['company', 'product', 'segment', 'need', 'trend'],
    guidance: 'Date every price and share. Say when a figure is a forecast.',
  },
];

export function readBrief(text: string): Brief {
  const { data, end } = readFrontmatter(text);
  return { purpose: text.slice(end).trim(), pageTypes: listOf(data.page_types), guidance: textOf(data.guidance) ?? '' };
}

/** Other keys of the frontmatter stay. */
export function withBrief(text: string, { purpose, pageTypes, guidance }: Brief): string {
  const head = setFrontmatter(text.slice(0, readFrontmatter(text).end), {
    page_types: pageTypes.length > 0 ? pageTypes : undefined,
    guidance: guidance || undefined,
  });
  return `${head}${head && '\n'}${purpose}\n`;
}
