import { analyse } from '../text/analyser';
import { properNames } from '../text/names';
import { foldSpace } from '../text/words';

const ASKING = 'who|what|when|where|which|why|how';
const BETWEEN_QUESTIONS = new RegExp(`(?<=[?？؟])\\s+|(?<=？)|;\\s+|,?\\s+(?:and|also)\\s+(?=(?:${ASKING})\\s)`, 'i');
const BACK_REFERENCE =
  /\b(it|its|he|him|his|she|her|they|them|their|there|that one|this one|those|these)\b|^(and|what about|how about)\b|[它他她]/i;
const MAX_PARTS = 4;

/** The words go inside the question, so that they are not taken for a question of their own. */
function qualified(question: string, words: string): string {
  return question.replace(/[?？؟]*$/, (end) => ` (${foldSpace(words.replace(/[?？؟;()]/g, ' '))})${end}`);
}

/** A question with the subject of an earlier one, if it has none of its own: "When was it built?" */
export function withSubject(question: string, earlier: string | undefined): string {
  if (!earlier) return question;
  if (/^(and|what about|how about)\b/i.test(question) && properNames(question).length > 0) {
    const asked = properNames(earlier).reduce((rest, name) => rest.replace(name, ''), earlier);
    return qualified(question, asked);
  }
  const leans = BACK_REFERENCE.test(question) ? properNames(question).length === 0 : analyse(question).length === 0;
  return leans ? qualified(question, properNames(earlier).join(', ') || earlier) : question;
}

/** The questions in a compound one, each able to stand alone. */
export function partsOf(goal: string): string[] {
  const parts = goal.split(BETWEEN_QUESTIONS).filter((part) => analyse(part).length > 0);
  if (parts.length < 2 || parts.length > MAX_PARTS) return [goal];
  const named = properNames(goal).length > 0 ? goal : undefined;
  return parts.reduce<string[]>((done, part) => [...done, withSubject(part, done.at(-1) ?? named)], []);
}
