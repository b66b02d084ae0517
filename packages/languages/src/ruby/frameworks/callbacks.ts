// Callbacks, filters and validations name their methods by symbols. The class is their caller.
import { member } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentsOf, keywordsOf, optionOf, symbolsOf } from "../syntax.ts";
import type { CallRule, Framework } from "./framework.ts";
import { callIfDefined, callOnInstance, instanceMethod } from "./generated.ts";
import { instanceNamed } from "./inflections.ts";

const METHOD_OPTIONS = /^(if|unless|(before|after)_(add|remove)|reject_if)$/;

function callAll(values: readonly (SyntaxNode | undefined)[], scope: Scope): void {
  for (const word of symbolsOf(values)) callOnInstance(word, scope);
}

function callOptions(values: readonly SyntaxNode[], names: RegExp, scope: Scope): void {
  for (const [key, value] of keywordsOf(values)) {
    if (names.test(key.text)) callAll([value], scope);
    else if (value?.type === "hash") callOptions([value], names, scope);
  }
}

const mention: CallRule = (call, scope) => {
  for (const word of symbolsOf(argumentsOf(call))) scope.use(word.node, () => instanceMethod(word.text, scope));
};

/** `email: true` runs an `EmailValidator`, if the project has one. */
function visitValidates(call: SyntaxNode, scope: Scope): void {
  for (const word of symbolsOf(argumentsOf(call))) callIfDefined(word, () => instanceMethod(word.text, scope), scope);
  for (const [key] of keywordsOf(argumentsOf(call))) {
    const validator = instanceNamed([`${key.text}_validator`], scope.enclosingClass?.qualifiedName);
    callIfDefined(key, () => member(validator, "validate_each"), scope);
  }
}

export const callbacks: Framework = {
  methods: `before_action after_action around_action skip_before_action validate validates before_validation before_save
    after_save before_create after_create after_update before_destroy after_destroy after_commit rescue_from`,
  macros: {
    "*": (call, scope) => callOptions(argumentsOf(call), METHOD_OPTIONS, scope),
    "before_* after_* around_* prepend_* append_* validate layout": (call, scope) => callAll(argumentsOf(call), scope),
    set_callback: (call, scope) => callAll(argumentsOf(call).slice(1).filter(isNoPhase), scope),
    "skip_*": mention,
    rescue_from: (call, scope) => callAll([optionOf(call, "with")], scope),
    "validates validates!": visitValidates,
    validates_with(call, scope, lower): void {
      for (const value of argumentsOf(call)) {
        const type = lower.classOf(value, scope);
        if (type) scope.call({ start: value.start, text: "validate" }, true, () => member(type, "validate"));
      }
    },
  },
  calls: {
    // A state machine's declarations are in a block.
    "event transition transitions state before_transition after_transition around_transition"(call, scope): void {
      const isNested = call.parent?.parent?.type.endsWith("block") && scope.outsideBlocks.kind === "class";
      const options = /^(if|unless|do|guards?|success|error|enter|exit|(before|after)(_\w+)?)$/;
      if (isNested && !call.field("receiver")) callOptions(argumentsOf(call), options, scope);
    },
  },
};

function isNoPhase({ text }: SyntaxNode): boolean {
  return !/^:(before|after|around)$/.test(text);
}
