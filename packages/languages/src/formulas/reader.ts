// A language's tables, arranged for look-ups.
import { type Framework, getOrCreate, isImportOf, type Rule, type Rules, remembering } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { FormulaSyntax, Readers, Shape, WrittenBinding, WrittenCall, WrittenFunction } from "./syntax.ts";

type Read<T> = (node: SyntaxNode) => T | undefined;

/** All that one type of node may be. */
export interface NodeReaders {
  /** Whether nothing in it can be a call, a function or a binding. */
  isInert?: true;
  value?: Read<Shape>;
  call?: Read<WrittenCall>;
  function?: Read<WrittenFunction>;
  bindings?: Read<readonly WrittenBinding[]>;
  returned?: Read<SyntaxNode>;
  imported?: Read<string>;
}

export interface Described {
  framework: Framework;
  rule: Rule;
}

/** What the rules make of a call's name. */
interface Meaning {
  /** Those that may serve or request by it. */
  frameworks: Framework[];
  isPure: boolean;
  followsPattern: boolean;
}

const MOST_NAMES = 50_000;

const firstWord = (specifier: string): string => /^[^\w-]*[\w-]*/.exec(specifier)?.[0] ?? "";

export const nameOf = (call: WrittenCall): string => call.name ?? call.callee.text;

export class Reader {
  readonly syntax: FormulaSyntax;
  readonly types = new Map<string, NodeReaders>();
  /** The global functions that only compute values. */
  readonly pureFunctions: ReadonlySet<string>;
  readonly #byFirstWord = new Map<string, Framework[]>();
  readonly #byPattern: Framework[];
  readonly #rules = new Map<string, Described[]>();
  readonly #patterns: (Described & { pattern: RegExp })[];

  constructor(syntax: FormulaSyntax) {
    this.syntax = syntax;
    const add = <Key extends keyof NodeReaders>(key: Key, readers: Record<string, NodeReaders[Key]>): void => {
      for (const [types, read] of Object.entries(readers))
        for (const type of types.split(" ")) getOrCreate(this.types, type, (): NodeReaders => ({}))[key] = read;
    };
    for (const type of syntax.inert?.split(" ") ?? []) this.types.set(type, { isInert: true });
    add("value", syntax.values satisfies Readers<Shape>);
    add("call", syntax.calls);
    add("function", syntax.functions);
    add("bindings", syntax.bindings);
    add("returned", syntax.returns);
    add("imported", syntax.imports);
    this.#byPattern = syntax.frameworks.filter(({ imports }) => imports);
    for (const framework of syntax.frameworks) {
      for (const word of new Set(framework.libraries?.map(firstWord)))
        getOrCreate(this.#byFirstWord, word, () => []).push(framework);
      const { exports = {}, methods = {}, types = {} } = framework;
      for (const rules of [exports, methods, ...Object.values(types)]) this.#addRules(rules, framework);
    }
    const pure = syntax.frameworks.filter(({ isPure, isGlobal }) => isPure && isGlobal);
    this.pureFunctions = new Set(
      pure.flatMap(({ exports = {} }) => Object.keys(exports).join(" ").split(" ")).filter(Boolean),
    );
    this.#patterns = syntax.frameworks.flatMap((framework) =>
      (framework.patterns ?? []).map(([pattern, rule]) => ({ framework, pattern, rule })),
    );
  }

  shape(node: SyntaxNode): Shape | undefined {
    return this.types.get(node.type)?.value?.(node);
  }

  call(node: SyntaxNode): WrittenCall | undefined {
    return this.types.get(node.type)?.call?.(node);
  }

  /** The node without brackets and casts. */
  bare(node: SyntaxNode): SyntaxNode {
    const shape = this.shape(node);
    return shape?.is === "same" && shape.value ? this.bare(shape.value) : node;
  }

  /** The rules that may describe a call of this name. */
  rulesFor(name: string): readonly Described[] {
    return this.#rules.get(name) ?? NONE;
  }

  readonly meaningOf: (name: string) => Meaning = remembering(MOST_NAMES, (name: string) => {
    const all = this.rulesFor(name).map(({ framework }) => framework);
    return {
      frameworks: all.filter(({ isPure }) => !isPure),
      isPure: all.some(({ isPure }) => isPure),
      followsPattern: this.#patterns.some(({ framework, pattern }) => !framework.isPure && pattern.test(name)),
    };
  });

  readonly #importedBy = remembering(MOST_NAMES, (text: string) => {
    const specifiers = text.split(/[^\w@/.:\\$-]+/);
    const byLibrary = specifiers.flatMap((specifier) =>
      (this.#byFirstWord.get(firstWord(specifier)) ?? NONE).filter((framework) => isImportOf(framework, specifier)),
    );
    return [...byLibrary, ...this.#byPattern.filter(({ imports }) => specifiers.some((each) => imports?.test(each)))];
  });

  /** The frameworks that a file is seen to use, in their order. */
  usedBy(path: string, imported: readonly string[]): Set<Framework> {
    const named = new Set(imported.flatMap((text) => this.#importedBy(text)));
    return new Set(this.syntax.frameworks.filter((framework) => named.has(framework) || framework.paths?.test(path)));
  }

  #addRules(rules: Rules, framework: Framework): void {
    for (const [keys, rule] of Object.entries(rules)) {
      for (const key of keys.split(" "))
        getOrCreate(this.#rules, key.slice(key.lastIndexOf(".") + 1), () => []).push({ framework, rule });
    }
  }
}

const NONE: readonly never[] = [];

export const readerOf = cachedPer((syntax: FormulaSyntax) => new Reader(syntax));
