// FactoryBot, Fabrication and Rails' fixtures give an instance of the model that a symbol names.
import { type Expression, firstOf, imported, member } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import { once } from "../../facts/variable.ts";
import { insideOf } from "../../projects/namespaces.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { arrayOf } from "../built-ins.ts";
import { namespaces } from "../namespaces.ts";
import { argumentsOf, keywordsOf, nameOfCall, optionOf, type Word, wordOf, wordsOf } from "../syntax.ts";
import { assignAttribute } from "./active-record.ts";
import type { Framework, ResultRule } from "./framework.ts";
import { instanceGiven, instanceNamed, singularsOf } from "./inflections.ts";
import { isInTests } from "./specs.ts";

const FACTORIES = insideOf("<factories>");
const LIBRARY = /^(::)?(FactoryBot|FactoryGirl|Fabricate)$/;
const MAKE_ONE = "create build build_stubbed Fabricate";
const MAKE_MANY = "create_list build_list build_stubbed_list create_pair build_pair";

const madeBy = (name: string): Expression => firstOf([member(imported(FACTORIES), name), instanceNamed([name])]);

function factoryAround({ parent }: SyntaxNode): Word | undefined {
  if (!parent) return undefined;
  const isFactory = parent.field("method")?.text === "factory";
  return isFactory ? wordOf(argumentsOf(parent)[0]) : factoryAround(parent);
}

function visitFactory(call: SyntaxNode, scope: Scope): void {
  const name = wordOf(argumentsOf(call)[0]);
  if (!name || call.field("receiver") || scope.enclosingClass) return;
  const given = optionOf(call, "class") ?? optionOf(call, "class_name");
  const parent = wordOf(optionOf(call, "parent") ?? optionOf(call, "from")) ?? factoryAround(call);
  const made = (): Expression => {
    if (given) return instanceGiven(given, scope);
    return parent ? madeBy(parent.text) : instanceNamed([name.text]);
  };
  for (const { text } of [name, ...wordsOf([optionOf(call, "aliases")])])
    namespaces.share(FACTORIES, text, scope.file).declare(made);
}

function factoryOf(call: SyntaxNode, scope: Scope): string | undefined {
  const [receiver, word] = [call.field("receiver"), wordOf(argumentsOf(call)[0])];
  if (word?.node.type !== "simple_symbol") return undefined;
  return (receiver ? LIBRARY.test(receiver.text) : isInTests(scope)) ? word.text : undefined;
}

/** A method of that name that the project has takes precedence. */
const making =
  (wrap: (instance: Expression) => Expression): ResultRule =>
  (call, scope, _, asDeclared) => {
    const name = factoryOf(call, scope);
    return name ? firstOf([asDeclared(), wrap(madeBy(name))]) : undefined;
  };

/** As in `users(:david)`. */
const fixture: ResultRule = (call, scope, _, asDeclared) => {
  const [name = "", values] = [nameOfCall(call)?.text, argumentsOf(call)];
  const isLike = values.length === 1 && values[0]?.type === "simple_symbol" && !call.field("receiver");
  const singulars = isLike && isInTests(scope) ? singularsOf(name).slice(0, -1) : [];
  return singulars.length > 0 ? firstOf([asDeclared(), instanceNamed(singulars)]) : undefined;
};

export const factories: Framework = {
  methods: "factory trait sequence association transient Fabricate Fabricator create_list build_list build_stubbed",
  calls: {
    "factory Fabricator": visitFactory,
    [`${MAKE_ONE} ${MAKE_MANY}`](call, scope): void {
      const name = factoryOf(call, scope);
      if (!name) return;
      const made = once(() => madeBy(name));
      for (const [key] of keywordsOf(argumentsOf(call))) assignAttribute(key, made, made, scope);
    },
  },
  results: { [MAKE_ONE]: making((instance) => instance), [MAKE_MANY]: making(arrayOf), "*": fixture },
};
