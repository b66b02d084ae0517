import { type Expression, getOrCreate } from "@vital/model";
import type { Span, SyntaxNode } from "../syntax/node.ts";
import { type Lazy, once } from "./variable.ts";

/** The type that a passed test gives a name or a dotted path. */
export interface TypeTest {
  subject: SyntaxNode;
  type: Lazy;
}

const EXIT = /^(return|raise|throw|continue|break)_statement$/;

interface NarrowedSpan extends Span {
  type: Lazy;
}

/** The spans of a file in which a type test has passed. */
export class Narrowings {
  readonly #spans = new Map<string, NarrowedSpan[]>();

  add(tests: TypeTest[], { start, end }: Span): void {
    for (const { subject, type } of tests) {
      getOrCreate(this.#spans, subject.text, () => []).push({ start, end, type: once(type) });
    }
  }

  /** For what follows a statement, to the end of its block. */
  addAfter(tests: TypeTest[], statement: SyntaxNode): void {
    this.add(tests, { start: statement.end, end: statement.parent?.end ?? statement.end });
  }

  /**
   * For a test, the code that runs if it passes, and the rest of its statement. If that code ends with `last` and so
   * leaves the block, what follows the statement runs only if the test failed.
   */
  addBranch(
    testsOf: (outcome: boolean) => TypeTest[],
    statement: SyntaxNode,
    passed: SyntaxNode,
    last?: SyntaxNode,
  ): void {
    const otherwise = testsOf(false);
    this.add(testsOf(true), passed);
    this.add(otherwise, { start: passed.end, end: statement.end });
    if (last && EXIT.test(last.type)) this.addAfter(otherwise, statement);
  }

  /** A name that is given a new value at this offset loses its narrowed type. */
  forget(subject: SyntaxNode, offset: number): void {
    for (const span of this.#of(subject)) {
      if (span.start <= offset && offset < span.end) span.end = offset;
    }
  }

  typeOf(subject: SyntaxNode): Expression | undefined {
    return this.#of(subject)
      .findLast(({ start, end }) => start <= subject.start && subject.start < end)
      ?.type();
  }

  #of(subject: SyntaxNode): NarrowedSpan[] {
    return (this.#spans.size > 0 && subject.end - subject.start < 100 && this.#spans.get(subject.text)) || [];
  }
}
