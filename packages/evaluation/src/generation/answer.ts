import { UnusableTask } from "../task.ts";
import type { Completion } from "./back-end.ts";

const THINKING_TAG = /<\/?think>/;
/** Some servers give thinking as plain text, so an answer counts as begun only once it has code. */
const CODE = /^ {0,3}```|^\s*(def|class) \w+[(:]/m;

/** The model gave nothing by which to judge a context. */
export class Unanswered extends UnusableTask {}

/** An answer that was cut off is judged only if none of its tokens went on thinking. */
export function answerIn({ text, ending, hasThought }: Completion, maxTokens: number): string {
  if (ending === "withheld") throw new Unanswered("The back end declined to answer. Try another --model.");
  if (ending === "cut" && (hasThought || THINKING_TAG.test(text) || !CODE.test(text))) {
    throw new Unanswered(
      `The model ran out of tokens before it had answered. Thinking counts against --max-tokens, now ${maxTokens}: raise that, or the server's context size.`,
    );
  }
  return text;
}
