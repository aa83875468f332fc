import pLimit, { type LimitFunction } from 'p-limit';
import type { z } from 'zod';
import { hasCode, IbidError } from '../errors';
import type { Database } from '../store/database';
import { hashText } from '../text/hash';
import { redactCredentials } from '../text/secrets';
import { estimateTokens } from '../text/tokens';
import type { Connection } from './connection';
import type { Cost, Ledger } from './ledger';
import { type Listeners, listenTo } from './listen';
import { cutOff, parseReply, parseUnfinished, portableSchema, withoutReasoning } from './replies';
import type { ModelSettings } from './settings';
import type { Completion, ModelRequest, Usage } from './transport';

export interface TextPrompt {
  /** The same for every call of a stage, so that providers can cache it. */
  system: string;
  user: string;
  /** A JPEG that the model is to look at. */
  image?: Uint8Array;
  /** The most that a sensible reply needs. */
  replyTokens: number;
}

export interface Prompt<Reply> extends TextPrompt {
  name: string;
  schema: z.ZodType<Reply>;
  /**
   * Small models often finish the job, then repeat themselves until they are cut off. Given what was read of such
   * a reply, this returns its sound part, or undefined if the model really had more to say.
   */
  beforeLooping?: (unfinished: Reply) => Reply | undefined;
  /** Whether a reply that is still arriving has looped for so long that it is cut off at once. */
  isHopeless?: (unfinished: Reply) => boolean;
}

/** The job that calls are made for. */
export interface Task {
  /** Names the calls in cost records, such as "compile". */
  purpose: string;
  signal: AbortSignal;
  onCost?: (cost: Cost) => void;
}

/** Tokenizers differ, so this much more than the estimate is set aside for a prompt. */
const PROMPT_MARGIN = 1.2;
const TEMPLATE_TOKENS = 60;
const IMAGE_TOKENS = 1600;
const REASONING_TOKENS = 4096;
const SMALLEST_ROOMY_WINDOW = 8192;
const CHARACTERS_BETWEEN_LOOKS = 200;
const SECOND_TRY = '\n\nAnswer with one JSON object of the shape shown, using only the numbers given above.';

/** Whether only this reply failed, so that the job can go on without it. */
export function isReplyFailure(error: unknown): error is IbidError {
  return hasCode(error, 'bad_reply', 'cut_off', 'refused');
}

function soundPartOf<Reply>({ schema, beforeLooping }: Prompt<Reply>, reply: string): string {
  const unfinished = parseUnfinished(schema, reply);
  const sound = unfinished && beforeLooping?.(unfinished);
  if (!sound) throw cutOff();
  return JSON.stringify(sound);
}

/** Returns a function that is given the reply so far, and says whether to stop it. */
function loopWatcher<Reply>({ schema, isHopeless }: Prompt<Reply>): (soFar: string) => boolean {
  let lookedAt = 0;
  return (soFar) => {
    if (!isHopeless || Math.abs(soFar.length - lookedAt) < CHARACTERS_BETWEEN_LOOKS) return false;
    lookedAt = soFar.length;
    const unfinished = parseUnfinished(schema, soFar);
    return !!unfinished && isHopeless(unfinished);
  };
}

/** A model at work on one task: every call is redacted, fitted to the window, capped, cached and costed. */
export class Model {
  /** A task queues no more calls than can run, so that a question need not wait for a whole compile. */
  private readonly turns: LimitFunction;

  constructor(
    private readonly connection: Connection,
    private readonly db: Database,
    private readonly ledger: Ledger,
    private readonly settings: ModelSettings,
    private readonly task: Task,
  ) {
    this.turns = pLimit(connection.slots.concurrency);
  }

  get name(): string {
    return this.connection.name;
  }

  /** How many calls run at once. */
  get concurrency(): number {
    return this.turns.concurrency;
  }

  /** How many estimated tokens of prompt fit beside a reply of this size. */
  promptRoom(replyTokens: number): number {
    return Math.floor((this.connection.window - replyTokens - TEMPLATE_TOKENS) / PROMPT_MARGIN);
  }

  /**
   * Asks for JSON. `read` turns the reply into the result, and throws `badReply` if it is of no use; such a
   * reply is asked for once more, and is never cached.
   */
  async structured<Reply, Result>(prompt: Prompt<Reply>, read: (reply: Reply) => Result): Promise<Result> {
    const key = hashText(JSON.stringify([this.connection.identity, prompt.system, prompt.user, prompt.image?.join()]));
    const cached = this.db.value<string>('SELECT text FROM replies WHERE key = ?', key);
    if (cached !== undefined) return read(parseReply(prompt.schema, cached));

    const format = { name: prompt.name, schema: portableSchema(prompt.schema) };
    const attempt = async (user: string): Promise<Result> => {
      const completion = await this.call({ ...prompt, user }, { format, isEnough: loopWatcher(prompt) });
      const text = completion.finish === 'length' ? soundPartOf(prompt, completion.text) : completion.text;
      const result = read(parseReply(prompt.schema, text));
      this.db.run('INSERT OR REPLACE INTO replies VALUES (?, ?)', key, text);
      return result;
    };
    return attempt(prompt.user).catch((error: unknown) => {
      if (!hasCode(error, 'bad_reply')) throw error;
      return attempt(prompt.user + SECOND_TRY);
    });
  }

  /** Asks for prose. `onText` gets the whole reply so far. */
  async stream(prompt: TextPrompt, onText: (soFar: string) => void): Promise<Completion> {
    const completion = await this.call(prompt, { onText: (soFar) => onText(withoutReasoning(soFar)) });
    return { ...completion, text: withoutReasoning(completion.text) };
  }

  private call(prompt: TextPrompt, options: Pick<ModelRequest, 'format'> & Listeners): Promise<Completion> {
    const { connection, ledger, task } = this;
    const system = redactCredentials(prompt.system);
    const user = redactCredentials(prompt.user);
    const input = estimateTokens(system + user) + (prompt.image ? IMAGE_TOKENS : 0);
    const room = connection.window - Math.ceil(input * PROMPT_MARGIN) - TEMPLATE_TOKENS;
    const wanted = prompt.replyTokens + (connection.window > SMALLEST_ROOMY_WINDOW ? REASONING_TOKENS : 0);
    const maxTokens = Math.min(room, wanted);
    const costOf = (usage: Usage): Cost => ({
      inputTokens: usage.input,
      outputTokens: usage.output,
      dollars: connection.price(usage),
    });

    return this.turns(connection.slots<[], Completion>, async () => {
      task.signal.throwIfAborted();
      if (maxTokens < prompt.replyTokens / 2)
        throw new IbidError('cut_off', "The prompt does not fit the model's window.");
      const release = ledger.reserve(costOf({ input, output: maxTokens }), await this.settings.cap());
      const request = { format: options.format, system, user, image: prompt.image, maxTokens, signal: task.signal };
      const completion = await listenTo(connection, request, options).finally(release);
      const cost = costOf(completion.usage ?? { input, output: estimateTokens(completion.text) });
      ledger.add(task.purpose, connection.name, cost);
      task.onCost?.(cost);
      if (completion.finish === 'refused') throw new IbidError('refused', 'The model refused to process this text.');
      return completion;
    });
  }
}
