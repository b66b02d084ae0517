import { type Expression, getOrCreate } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import { type Lazy, once } from "./variable.ts";

/** What a passed test says of a name or a dotted path. */
export interface Proof {
  subject: SyntaxNode;
  type: Lazy;
}

const EXIT = /^(return|raise|throw|continue|break)_statement$/;

interface Stretch {
  start: number;
  end: number;
  type: Lazy;
}

/** The stretches of a file in which a type test has passed. */
export class Narrowings {
  readonly #stretches = new Map<string, Stretch[]>();

  add(proofs: Proof[], { start, end }: { start: number; end: number }): void {
    for (const { subject, type } of proofs) {
      getOrCreate(this.#stretches, subject.text, () => []).push({ start, end, type: once(type) });
    }
  }

  /** For what follows a statement, to the end of its block. */
  addAfter(proofs: Proof[], statement: SyntaxNode): void {
    this.add(proofs, { start: statement.end, end: statement.parent?.end ?? statement.end });
  }

  /**
   * For a test, the code that runs if it passes, and the rest of its statement. If that code ends with `last` and so
   * leaves the block, what follows the statement runs only if the test failed.
   */
  addBranch(prove: (outcome: boolean) => Proof[], statement: SyntaxNode, passed: SyntaxNode, last?: SyntaxNode): void {
    const otherwise = prove(false);
    this.add(prove(true), passed);
    this.add(otherwise, { start: passed.end, end: statement.end });
    if (last && EXIT.test(last.type)) this.addAfter(otherwise, statement);
  }

  /** A name that is given a new value at this offset is no longer what was proved. */
  forget(subject: SyntaxNode, offset: number): void {
    for (const stretch of this.#of(subject)) {
      if (stretch.start <= offset && offset < stretch.end) stretch.end = offset;
    }
  }

  typeOf(subject: SyntaxNode): Expression | undefined {
    return this.#of(subject)
      .findLast(({ start, end }) => start <= subject.start && subject.start < end)
      ?.type();
  }

  #of(subject: SyntaxNode): Stretch[] {
    return (this.#stretches.size > 0 && subject.end - subject.start < 100 && this.#stretches.get(subject.text)) || [];
  }
}
