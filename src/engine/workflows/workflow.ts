/** What a workflow is made of. A file in `named/` that exports one as `workflow` needs no other wiring. */
import type { ApprovalRequest } from '../jobs/approvals';
import type { Cost } from '../models/ledger';
import type { Model } from '../models/model';
import type { Wiki } from '../wiki';

/** The actor of a workflow's changes, in history. */
export const ACTOR = 'workflow';

export interface Request {
  /** A page's path. Without it, the whole wiki is in scope. */
  page?: string;
  kind?: string;
  /** The user's own words, for a workflow that has an `input`. */
  text?: string;
}

/** One unit of work, usually a page. It is stored as JSON, so that a run can resume. */
export interface Target {
  title: string;
  page?: string;
  /** Set where it is known beforehand that code alone will see to it. */
  needsNoModel?: boolean;
}

/** All that a model can say to a tool. It points at numbered items, and so never picks a path or an address. */
export interface Arguments {
  item: number;
  text: string;
}

export interface Call extends Partial<Arguments> {
  tool: string;
}

export interface Tool {
  description: string;
  /** Returns what the model is told. An error's message is told to it too. */
  run: (args: Arguments) => string | Promise<string>;
}

/** One attempt at one target. */
export interface Brief {
  /** The model's opening message. Without one, the model is not asked. */
  opening?: string;
  tools: Record<string, Tool>;
  /** Calls that need no judgement. They come first, and the model takes what they leave. */
  routine?: Call[];
  /** What rules suggest. They are tried in turn where there is no model, or it got nowhere. */
  guesses?: Iterable<Call>;
  /** For an attempt whose end only its own tools can see. It takes the place of the workflow's `remaining`. */
  isDone?: () => boolean;
}

export interface Step<T extends Target = Target> {
  /** The wiki behind the gate: its writer shows each change's diff, and writes only what the user approves. */
  wiki: Wiki;
  target: T;
  /** The name of the approach that is being tried. */
  strategy: string;
  signal: AbortSignal;
  /** The model in the loop, and the judge of its restatements. Undefined in quote mode. */
  model?: Model;
  reviewer?: Model;
  /** Asks before a request to an address or a large spend. It rejects unless the user approves. */
  permit: (request: ApprovalRequest) => Promise<void>;
  /** Runs work that stores a source and alters no page, for which the scope or `permit` has asked already. */
  keep: <Result>(work: (wiki: Wiki) => Promise<Result>) => Promise<Result>;
  /** Explains the next diff to the user. */
  explain: (why: string) => void;
  /** Adds a line to the target's report. */
  note: (line: string) => void;
  progress: (label: string) => void;
}

export interface Approach<T extends Target = Target> {
  name: string;
  /** What the model is there for. Without it, the approach uses no model. */
  prompt?: string;
  /** A string says why the approach does not apply. */
  open: (step: Step<T>) => Brief | string | Promise<Brief | string>;
}

export interface Workflow<T extends Target = Target> {
  title: string;
  description: string;
  /** Chat messages that ask for it, besides its name and title. The groups `page` and `text` fill the request. */
  phrases?: RegExp;
  /** Whether a message that fits `phrases` really is a request. If not, it is a question. */
  understands?: (wiki: Wiki, request: Request) => boolean;
  /** The label of the words that it needs, such as "Question". */
  input?: string;
  /** The values that `kind` may take, each with the words that ask for it in chat. */
  kinds?: Record<string, RegExp>;
  /** The scope. It reads the wiki, and calls no model. */
  find: (wiki: Wiki, request: Request) => T[] | Promise<T[]>;
  /** What else approving the scope allows. */
  consent?: string;
  /** False for one that shows no diff, since it writes to no page. */
  altersPages?: boolean;
  /** Spending beyond the loop's own calls, such as a compile. 'later' if it is priced, and asked for, as it comes up. */
  estimate?: 'later' | ((wiki: Wiki, targets: NoInfer<T>[]) => Promise<Cost>);
  /** Tried in turn, until the target is done. */
  approaches: Approach<NoInfer<T>>[];
  /** What is still wrong, read from the wiki. Without it, a target is done once a change or its routine is. */
  remaining?: (wiki: Wiki, target: NoInfer<T>) => string[] | Promise<string[]>;
  /** Lines for the summary, read from the wiki after the work. */
  report?: (wiki: Wiki, request: Request, targets: NoInfer<T>[]) => string[] | Promise<string[]>;
  /** Whether a page's menu offers it. By default it does where `find` gives something for that page. */
  appliesTo?: (wiki: Wiki, page: string) => boolean;
}

export function defineWorkflow<T extends Target>(workflow: Workflow<T>): Workflow {
  return workflow as unknown as Workflow;
}

/** An approach that is one step of code, with no model. */
export function inOneStep<T extends Target>(name: string, run: (step: Step<T>) => Promise<string>): Approach<T> {
  return {
    name,
    open: (step) => ({ tools: { [name]: { description: name, run: () => run(step) } }, routine: [{ tool: name }] }),
  };
}
