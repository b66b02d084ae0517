// Concerns, delegation and attributes.
import { member, selfOf } from "@vital/model";
import { enclosingType } from "../../facts/names.ts";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { ITSELF } from "../built-ins.ts";
import { withSelf } from "../constants.ts";
import { attributeKey, EXTENDED, singletonKey } from "../keys.ts";
import { afterClassBody, DEFINES, ownKey } from "../members.ts";
import { argumentsOf, optionOf, symbolsOf, wordOf, wordsOf } from "../syntax.ts";
import { addDelegate } from "./delegation.ts";
import type { CallRule, Framework } from "./framework.ts";
import { accessorKeys, generateField } from "./generated.ts";

/** For a block that is more of its class's body. */
const classBody =
  (...markers: string[]): CallRule =>
  (call, scope) => {
    const inner = withSelf("class", scope);
    for (const marker of markers) inner.bind(marker);
    scope.visit(call.field("arguments"));
    inner.visit(call.field("block"));
    return true;
  };

/** An option of the call, or else of a `with_options` around it. */
export function inheritedOption(call: SyntaxNode, name: string): SyntaxNode | undefined {
  let option = optionOf(call, name);
  for (let outer = call.parent; outer && !option; outer = outer.parent) {
    if (outer.field("method")?.text === "with_options") option = optionOf(outer, name);
  }
  return option;
}

function delegate(call: SyntaxNode, scope: Scope): void {
  const [target, prefix] = [inheritedOption(call, "to"), inheritedOption(call, "prefix")];
  const start = wordOf(prefix?.type === "true" ? target : prefix)?.text;
  if (!target) return;
  for (const word of wordsOf(argumentsOf(call))) {
    addDelegate({ ...word, text: start ? `${start}_${word.text}` : word.text }, word.text, target, call, scope);
  }
}

function classAttribute(call: SyntaxNode, scope: Scope): void {
  afterClassBody(scope, () => {
    for (const word of symbolsOf(argumentsOf(call))) {
      const { text } = word;
      const ofClass = [text, `${text}=`, `${text}?`].map((name) => ownKey(name, scope));
      const keys = [...accessorKeys(text), `${text}?`, ...ofClass, attributeKey(singletonKey(`@${text}`))];
      generateField(word, keys, call, scope, () => member(selfOf(enclosingType(scope)), singletonKey(`@${text}`)));
    }
  });
}

export const activeSupport: Framework = {
  types: { "ActiveSupport::CurrentAttributes": { members: { [EXTENDED]: ITSELF } } },
  methods: "included prepended class_methods with_options delegate class_attribute mattr_accessor cattr_accessor",
  macros: {
    "included prepended": classBody(DEFINES.forIncluders),
    class_methods: classBody(DEFINES.forIncluders, DEFINES.singletons),
    with_options: classBody(),
    delegate,
    "class_attribute config_accessor mattr_* cattr_* thread_mattr_accessor thread_cattr_accessor": classAttribute,
  },
};
