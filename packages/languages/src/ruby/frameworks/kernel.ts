// Ruby's own ways to name a method by a symbol, and its standard library's.
import { type Expression, resultOf, UNKNOWN } from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { ITSELF } from "../built-ins.ts";
import { withSelf } from "../constants.ts";
import { singletonKey } from "../keys.ts";
import { afterClassBody, defines, keysOf } from "../members.ts";
import { argumentsOf, type Word, wordOf, wordsOf } from "../syntax.ts";
import { addDelegate } from "./delegation.ts";
import type { Framework } from "./framework.ts";
import { generate } from "./generated.ts";

const SENDING = "send __send__ public_send try try!";

const namedBy = (call: SyntaxNode): Word | undefined => wordOf(argumentsOf(call)[0]);

function defineMethod(call: SyntaxNode, scope: Scope): boolean {
  const [word, block] = [namedBy(call), call.field("block")];
  if (!word || !block) return false;
  const isSingleton = call.field("method")?.text !== "define_method" || defines("singletons", scope);
  afterClassBody(scope, () => {
    const method = generate(word, "method", keysOf(word.text, scope, isSingleton), call, scope);
    withSelf(isSingleton ? "class" : "instance", scope.enter("block", method)).visit(block);
    method.value.declare(() => scope.file.valueOfNode(block) ?? gives(UNKNOWN));
  });
  return true;
}

export const kernel: Framework = {
  types: { Singleton: { members: { [singletonKey("instance")]: gives(ITSELF) } } },
  methods: `gem private protected public private_constant private_class_method include extend prepend require_relative load
    print pp p warn format sprintf sleep rand exit abort fail catch throw block_given? binding caller system
    Array Integer Float String Hash Rational __dir__ __method__ instance_variable_get instance_variable_set define_method`,
  calls: {
    [SENDING](call, scope, lower): void {
      const word = namedBy(call);
      if (word) scope.call(word, true, () => lower.method(call.field("receiver"), word.text, scope));
    },
    // Whoever is given the method calls it.
    "method public_method"(call, scope, lower): void {
      const word = namedBy(call);
      if (word?.node.type === "simple_symbol")
        scope.call(word, true, () => lower.method(call.field("receiver"), word.text, scope));
    },
  },
  macros: {
    "define_method define_singleton_method": defineMethod,
    "def_delegators def_instance_delegators"(call, scope): void {
      const [target, ...names] = argumentsOf(call);
      for (const word of wordsOf(names)) addDelegate(word, word.text, target, call, scope);
    },
    "def_delegator def_instance_delegator"(call, scope): void {
      const [target, name, alias] = argumentsOf(call);
      const word = wordOf(name);
      if (word) addDelegate(wordOf(alias) ?? word, word.text, target, call, scope);
    },
  },
  results: {
    [SENDING](call, scope, lower): Expression | undefined {
      const word = namedBy(call);
      return word && resultOf(lower.method(call.field("receiver"), word.text, scope));
    },
  },
};
