// Each association is a field, which gives a model or a relation.
import { type Expression, firstOf, member, selfOf, UNKNOWN, withoutTypeArguments } from "@vital/model";
import { enclosingType } from "../../facts/names.ts";
import type { Scope } from "../../facts/scope.ts";
import { once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { withSelf } from "../constants.ts";
import { afterClassBody, memberIn } from "../members.ts";
import { argumentsOf, blockOfLambda, optionOf, wordOf } from "../syntax.ts";
import { relationOf } from "./active-record.ts";
import { inheritedOption } from "./active-support.ts";
import type { CallRule, Framework } from "./framework.ts";
import { accessorKeys, generateField } from "./generated.ts";
import { instanceGiven, instanceNamed, singularsOf } from "./inflections.ts";

/** The model at an association's other end. */
const targetKey = (name: string): string => `<target:${name}>`;

function targetOf(call: SyntaxNode, names: string[], scope: Scope): Expression {
  const from = scope.enclosingClass?.qualifiedName;
  const given = inheritedOption(call, "class_name") ?? optionOf(call, "source_type");
  if (given) return instanceGiven(given, scope, from);
  if (inheritedOption(call, "polymorphic")?.type === "true") return UNKNOWN;
  const [through, source] = ["through", "source"].map((option) => wordOf(inheritedOption(call, option))?.text);
  if (!through) return instanceNamed(names, from);
  const middle = member(selfOf(enclosingType(scope)), targetKey(through));
  const reached = (source ? [source] : names).map((name) => member(middle, targetKey(name)));
  return firstOf([...reached, instanceNamed(source ? singularsOf(source) : names, from)]);
}

const association =
  (count: "one" | "many"): CallRule =>
  (call, scope) => {
    const [first, ...rest] = argumentsOf(call);
    const word = wordOf(first);
    if (!word) return false;
    const { text } = word;
    const names = count === "one" ? [text] : singularsOf(text);
    const target = once(() => targetOf(call, names, scope));
    const others =
      count === "one"
        ? [`build_${text}`, `create_${text}`, `create_${text}!`, `reload_${text}`]
        : names.flatMap((name) => [`${name}_ids`, `${name}_ids=`]);
    afterClassBody(scope, () => {
      const holds = (): Expression => (count === "one" ? target() : relationOf(target()));
      const field = generateField(word, [...accessorKeys(text), ...others], call, scope, holds);
      memberIn(scope, targetKey(text)).declare(target);
      const inner = scope.enter("block", field);
      inner.refer("type", () => withoutTypeArguments(target()));
      for (const value of rest) {
        const condition = blockOfLambda(value);
        if (condition) withSelf("instance", inner, () => relationOf(target())).visit(condition);
        else inner.visit(value);
      }
      inner.visit(call.field("block"));
    });
    return true;
  };

export const associations: Framework = {
  methods: "belongs_to has_one has_many has_and_belongs_to_many",
  macros: {
    "belongs_to has_one embeds_one embedded_in": association("one"),
    "has_many has_and_belongs_to_many embeds_many": association("many"),
  },
};
