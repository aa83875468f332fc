import { createSignal } from 'solid-js';

export interface Question {
  title: string;
  message: string;
  /** The last is the main one. */
  choices: string[];
  field?: { label: string; type: 'text' | 'password'; value?: string };
}

export interface Reply {
  choice: string;
  value: string;
}

const [questions, setQuestions] = createSignal<(Question & { settle: (reply?: Reply) => void })[]>([]);

export { questions };

/** Asks in a dialog, one question at a time. Undefined means that the user cancelled. */
export function askUser(question: Question): Promise<Reply | undefined> {
  return new Promise((resolve) => {
    const settle = (reply?: Reply): void => {
      setQuestions((waiting) => waiting.filter((other) => other.settle !== settle));
      resolve(reply);
    };
    setQuestions((waiting) => [...waiting, { ...question, settle }]);
  });
}
