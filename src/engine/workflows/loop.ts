/** The one loop: a call, its result, the next call. Rules and the model take turns at the same tools. */
import { failureOf, hasCode } from '../errors';
import { isReplyFailure, type Model } from '../models/model';
import { truncate } from '../text/words';
import type { LoggedStep } from './run';
import { FINISH, STEP_REPLY_TOKENS, stepPrompt, type Turn } from './step-prompt';
import type { Brief, Call } from './workflow';

export interface Attempt {
  id: string;
  brief: Brief;
  prompt?: string;
  model?: Model;
  signal: AbortSignal;
  /** Whether "try another way" ends this attempt, since another approach follows. */
  hasFallback: boolean;
  /** Takes one model call from the budget. False once it is spent. */
  spend: () => boolean;
  /** Read from the wiki. What the model says has no part in it. */
  isDone: (isRoutineOver: boolean) => boolean | Promise<boolean>;
  /** How many changes the run has written. */
  written: () => number;
  log: (step: LoggedStep) => void;
  progress: (label: string) => void;
}

/** In a row, with nothing written. */
const MOST_TURNS = 6;
/** A model that fails this often in a row is not going to succeed. */
const MOST_FAULTS = 3;
/** These end the attempt. Any other failure of a tool is a result, which the model can act on. */
const ENDINGS = ['skipped', 'deferred', 'unattended', 'spending_cap', 'read_only'];

/** Resolves to the last failure that a tool met, if the target is not done. */
export async function runAttempt(attempt: Attempt): Promise<{ isDone: boolean; lastFault?: string }> {
  const { brief, model, prompt, signal, log } = attempt;
  const turns: Turn[] = [];
  const tried = new Set<string>();
  let faults = 0;
  let idle = 0;
  let lastFault: string | undefined;

  async function use(call: Call, by: LoggedStep['by']): Promise<void> {
    const { tool, item = 0, text = '' } = call;
    const key = JSON.stringify([tool, item, text]);
    let result = 'You made this call before. Make a different one, or finish.';
    const written = attempt.written();
    signal.throwIfAborted();
    faults++;
    if (tried.has(key) && by === 'rule') return;
    try {
      if (!tried.has(key)) {
        tried.add(key);
        result = await brief.tools[tool]!.run({ item, text });
        faults = 0;
      }
    } catch (error) {
      if (signal.aborted || hasCode(error, ...ENDINGS) || (attempt.hasFallback && hasCode(error, 'another_way')))
        throw error;
      result = lastFault = failureOf(error).message;
    }
    turns.push({ call, result });
    const given = [item || '', text && `“${truncate(text, 160)}”`].filter(Boolean).join(' ');
    const isWritten = attempt.written() > written;
    idle = isWritten ? 0 : idle + 1;
    log({ by, text: `${`${tool} ${given}`.trim()}: ${isWritten ? 'Approved and written.' : truncate(result, 240)}` });
  }

  /** A string says why there is no call. */
  async function nextCall(asked: Model, purpose: string): Promise<Call | string> {
    if (!attempt.spend()) return 'The budget of model calls for this is spent.';
    attempt.progress('Asking the model');
    const step = stepPrompt(purpose, brief, turns, attempt.id, asked.promptRoom(STEP_REPLY_TOKENS));
    return asked
      .structured(step, (call) => call)
      .catch((error: unknown) => {
        if (!isReplyFailure(error)) throw error;
        return error.message;
      });
  }

  for (const call of brief.routine ?? []) await use(call, 'rule');
  if (await attempt.isDone(!!brief.routine?.length && !lastFault)) return { isDone: true };

  faults = idle = 0;
  while (model && prompt && brief.opening && idle < MOST_TURNS && faults < MOST_FAULTS) {
    const call = await nextCall(model, prompt);
    if (typeof call === 'string') {
      log({ by: 'ibid', text: call });
      break;
    }
    if (call.tool === FINISH) {
      log({ by: 'model', text: `Stopped with work left, and said: “${truncate(call.text ?? '', 240)}”` });
      break;
    }
    await use(call, 'model');
    if (await attempt.isDone(false)) return { isDone: true };
  }

  for (const call of brief.guesses ?? []) {
    await use(call, 'rule');
    if (await attempt.isDone(false)) return { isDone: true };
  }
  return { isDone: false, lastFault };
}
