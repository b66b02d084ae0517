import { type Expression, partsOf, UNKNOWN, union } from "@vital/model";

/** Lowering waits until the whole file is walked, because a name can be used above the line that binds it. */
export type Lazy = () => Expression;

export const unknown: Lazy = () => UNKNOWN;

const MAX_CHAIN = 32;
const MAX_ASSIGNMENTS = 8;
const MAX_PARTS = 2000;
let chain = 0;

/** Gives up on an expression that grew too large, as one that doubles with each local variable would. */
export function bounded(expression: Expression, maxParts = MAX_PARTS): Expression {
  let left = maxParts;
  const fits = (part: Expression): boolean => --left >= 0 && partsOf(part).every(fits);
  return fits(expression) ? expression : UNKNOWN;
}

/** Something that holds a value: a name, a member or a function's result. What is declared beats what is assigned. */
export class Variable {
  #sources: Lazy[] = [];
  #isDeclared = false;
  #value: Expression | undefined;

  declare(source: Lazy): void {
    if (!this.#isDeclared) this.#sources = [];
    this.#isDeclared = true;
    this.#sources.push(source);
  }

  assign(source: Lazy): void {
    if (!this.#isDeclared && this.#sources.length < MAX_ASSIGNMENTS) this.#sources.push(source);
  }

  get value(): Expression {
    if (this.#value) return this.#value;
    if (chain >= MAX_CHAIN) return UNKNOWN;
    // `node = node.next` reads this placeholder.
    this.#value = UNKNOWN;
    chain++;
    try {
      this.#value = bounded(union(this.#sources.map((source) => source())));
    } finally {
      chain--;
    }
    return this.#value;
  }
}
