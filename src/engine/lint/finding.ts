import type { Workspace } from '../changes/workspace';
import type { Config } from '../store/config';
import type { Source } from '../store/sources';
import { redactCredentials } from '../text/secrets';
import { truncate } from '../text/words';
import type { Wiki } from '../wiki';

const EXCERPT_LENGTH = 160;

/** In the order that they are ranked in. */
export const RULES = {
  secret: { severity: 'error', title: 'Secrets' },
  'merge-conflict': { severity: 'error', title: 'Merge conflicts' },
  'broken-citation': { severity: 'error', title: 'Broken citations' },
  'unsupported-claim': { severity: 'error', title: 'Claims that do not match their evidence' },
  unreadable: { severity: 'error', title: 'Files that cannot be read' },
  dispute: { severity: 'warning', title: 'Disputes' },
  adversarial: { severity: 'warning', title: 'Warnings from review' },
  'stale-source': { severity: 'warning', title: 'Changed or missing sources' },
  'unread-source': { severity: 'warning', title: 'Unread parts of sources' },
  'personal-data': { severity: 'warning', title: 'Personal data' },
  'duplicate-page': { severity: 'warning', title: 'Duplicate pages' },
  'dangling-link': { severity: 'warning', title: 'Dangling links' },
  'uncited-text': { severity: 'note', title: 'Uncited text' },
  'duplicate-section': { severity: 'note', title: 'Duplicate sections' },
  'empty-section': { severity: 'note', title: 'Empty sections' },
  'old-snapshot': { severity: 'note', title: 'Old snapshots' },
  orphan: { severity: 'note', title: 'Orphans' },
} as const;

export type RuleName = keyof typeof RULES;

export interface Fix {
  label: string;
  /** Works on the page as the workspace has it, and does nothing if the fault has gone. */
  apply: (workspace: Workspace) => Promise<void>;
}

/** What a rule reports. */
export interface Fault {
  rule: RuleName;
  /** The page, note or source that it is in. */
  page: string;
  /** Tells it from the rule's other faults on that page. */
  subject: string;
  message: string;
  /** What it shares with other faults of its rule, such as the missing page that they all link to. */
  cause?: string;
  claim?: string;
  source?: string;
  /** The other page that it concerns, or the name that a link gives. */
  target?: string;
  /** The text that `purge` would remove. It never leaves the engine. */
  sensitive?: string;
  fix?: Fix;
}

export interface Finding extends Omit<Fault, 'subject'> {
  /** The same for as long as the fault is there. */
  id: string;
  cause: string;
  severity: (typeof RULES)[RuleName]['severity'];
}

/** What one run of lint looks at. */
export interface Scope {
  wiki: Wiki;
  config: Config;
  /** Undefined for the whole wiki. */
  page?: string;
  /** An SQL condition on documents `d` that holds for those in scope. Bind `page` as the first value. */
  within: string;
  /** All sources, or those that the page cites. */
  sources: Map<string, Source>;
}

export type Rule = (scope: Scope) => Fault[] | Promise<Fault[]>;

/** Some of a page's words, for a message. A credential that was cut short would no longer be recognised. */
export function excerptOf(text: string): string {
  return `“${truncate(redactCredentials(text), EXCERPT_LENGTH)}”`;
}
