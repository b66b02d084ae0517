// Models and relations. A relation has its model's class methods too, scopes among them.
import { builtIn, type Expression, firstOf, member, resultOf, selfOf, UNSEEN, union } from "@vital/model";
import { gives, T, takes } from "../../facts/built-ins.ts";
import { enclosingType } from "../../facts/names.ts";
import type { Scope } from "../../facts/scope.ts";
import { once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { arrayOf, ITSELF } from "../built-ins.ts";
import { withSelf } from "../constants.ts";
import { attributeKey, CLASS_SIDE, singletonKey, UNDECLARED } from "../keys.ts";
import { afterClassBody, lacks, memberIn } from "../members.ts";
import { argumentsOf, blockOfLambda, keywordsOf, optionOf, symbolsOf, type Word, wordOf, wordsOf } from "../syntax.ts";
import type { Framework, Lowering } from "./framework.ts";
import { accessorKeys, callIfDefined, generate, generateField, instanceMethod } from "./generated.ts";

/** For what takes a hash of attributes, and calls the writer of each: the instance that gets them. */
const ASSIGNED = "<assigned>";

export const relationOf = (model: Expression): Expression => builtIn("ActiveRecord::Relation", model);

const ownRelation = (scope: Scope): Expression => relationOf(selfOf(enclosingType(scope)));

const QUERIES = `all where not rewhere invert_where or and merge order reorder reverse_order in_order_of group regroup having
  limit offset joins left_joins left_outer_joins includes preload eager_load references distinct from lock readonly none
  reselect unscope unscoped only except excluding without extending with with_recursive missing associated annotate
  optimizer_hints strict_loading create_with load load_async page per paginate padding without_count with_deleted
  only_deleted kept discarded undiscarded with_discarded friendly accessible_by`;

const MAKERS = `new build create create! find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by
  create_or_find_by! first_or_create first_or_create! first_or_initialize`;

const FINDERS = `find find_by find_by! find_sole_by find_signed find_signed! find_by_token_for find_by_token_for! first first!
  second second! third fourth fifth second_to_last last last! take take! sole`;

/** What a model's class and its relations have in common. */
const queriesOf = (model: Expression): [string[], Expression][] => [
  [QUERIES.split(/\s+/), gives(relationOf(model))],
  [`${MAKERS} ${FINDERS}`.split(/\s+/), takes([takes([model])], model)],
  [["select", "find_each"], takes([takes([model])], relationOf(model))],
  [["find_in_batches"], takes([takes([arrayOf(model)])], arrayOf(arrayOf(model)))],
  [["in_batches"], takes([takes([relationOf(model)])], arrayOf(relationOf(model)))],
  [["find_by_sql", "destroy_all", "destroy_by"], gives(arrayOf(model))],
];

const tableOf = (model: Expression, keyOf: (name: string) => string): Record<string, Expression> =>
  Object.fromEntries(queriesOf(model).map(([names, value]) => [names.map(keyOf).join(" "), value]));

function visitScope(call: SyntaxNode, scope: Scope): boolean {
  const [name, body] = argumentsOf(call);
  const word = wordOf(name);
  if (!word || !body || body.type === "pair") return false;
  afterClassBody(scope, () => {
    const method = generate(word, "method", [singletonKey(word.text)], call, scope);
    method.value.declare(() => gives(ownRelation(scope)));
    withSelf("class", scope.enter("block", method)).visitAll(blockOfLambda(body) ?? body, call.field("block"));
  });
  return true;
}

function visitDefaultScope(call: SyntaxNode, scope: Scope): boolean {
  const block = call.field("block") ?? blockOfLambda(argumentsOf(call)[0]);
  withSelf("class", scope).visit(block);
  return block !== undefined;
}

/** Each value gives a predicate, a writer and two scopes, whose uses are those of the field. */
function addEnum(word: Word, values: readonly SyntaxNode[], call: SyntaxNode, scope: Scope): void {
  const [prefix, suffix] = ["prefix", "suffix"].map((side) => {
    const option = optionOf(call, side) ?? optionOf(call, `_${side}`);
    return option?.type === "true" ? word.text : wordOf(option)?.text;
  });
  const labels = [...wordsOf(values), ...keywordsOf(values).map(([key]) => key)];
  const names = labels.map(({ text }) => [prefix, text, suffix].filter(Boolean).join("_"));
  const keys = [...accessorKeys(word.text), ...names.flatMap((name) => [`${name}?`, `${name}!`])];
  const field = generateField(word, keys, call, scope);
  for (const key of names.flatMap((name) => [name, `not_${name}`]).map(singletonKey)) {
    if (lacks(key, scope)) memberIn(scope, key).declare(() => union([field.expression, gives(ownRelation(scope))]));
  }
}

function visitEnum(call: SyntaxNode, scope: Scope): void {
  const [first, ...rest] = argumentsOf(call);
  const word = wordOf(first);
  afterClassBody(scope, () => {
    if (word) return addEnum(word, rest[0]?.type === "pair" ? rest : rest.slice(0, 1), call, scope);
    for (const [key, values] of keywordsOf(argumentsOf(call))) {
      if (values && !key.text.startsWith("_")) addEnum(key, [values], call, scope);
    }
  });
}

/** A serializer lists its attributes in the same words, and calls the methods that it has for them. */
function addAttributes(words: Word[], call: SyntaxNode, scope: Scope): void {
  afterClassBody(scope, () => {
    for (const word of words) {
      if (lacks(word.text, scope)) generateField(word, [...accessorKeys(word.text), `${word.text}?`], call, scope);
      else callIfDefined(word, () => instanceMethod(word.text, scope), scope);
    }
  });
}

function writeAttributes(call: SyntaxNode, scope: Scope, lower: Lowering): void {
  const [receiver, keywords] = [call.field("receiver"), keywordsOf(argumentsOf(call))];
  if (keywords.length === 0) return;
  const isConstruction = call.field("method")?.text === "new";
  const owner = once(() => lower.classOf(receiver, scope) ?? (receiver ? lower.value(receiver, scope) : ownInstance()));
  const ownInstance = (): Expression => selfOf(enclosingType(scope));
  const assigned = once(() => member(owner(), ASSIGNED));
  // Any class's constructor may take its fields as keywords, but only a model's calls their writers.
  const written = isConstruction ? once(() => firstOf([assigned(), owner()])) : assigned;
  for (const [key] of keywords) assignAttribute(key, written, assigned, scope);
}

export function assignAttribute(key: Word, written: () => Expression, assigned: () => Expression, scope: Scope): void {
  scope.use(key.node, () => member(written(), attributeKey(`@${key.text}`)), true);
  callIfDefined(key, () => member(assigned(), `${key.text}=`), scope);
}

export const activeRecord: Framework = {
  types: {
    "ActiveRecord::Base ApplicationRecord Mongoid::Document": {
      members: { ...tableOf(ITSELF, singletonKey), "reload lock!": gives(ITSELF), [ASSIGNED]: ITSELF },
    },
    "ActiveModel::Model ActiveModel::API": { members: { [ASSIGNED]: ITSELF } },
    "ActiveRecord::Relation": {
      typeParameters: [T],
      extends: [arrayOf(T)],
      members: {
        ...tableOf(T, (name) => name),
        "reload reset": gives(relationOf(T)),
        [`${CLASS_SIDE} ${ASSIGNED}`]: T,
        [UNDECLARED]: UNSEEN,
      },
    },
  },
  methods: "scope default_scope enum attribute errors transaction save save! update update! persisted? new_record?",
  macros: {
    scope: visitScope,
    default_scope: visitDefaultScope,
    enum: visitEnum,
    attribute: (call, scope) => addAttributes(symbolsOf(argumentsOf(call).slice(0, 1)), call, scope),
    store_accessor: (call, scope) => addAttributes(symbolsOf(argumentsOf(call).slice(1)), call, scope),
    attributes(call, scope): void {
      for (const word of symbolsOf(argumentsOf(call)))
        callIfDefined(word, () => instanceMethod(word.text, scope), scope);
    },
  },
  calls: {
    [`${MAKERS} update update! update_attributes update_attributes! assign_attributes update_columns update_all`]:
      writeAttributes,
  },
  results: {
    "find_*"(call, scope, lower): Expression | undefined {
      const name = call.field("method")?.text ?? "";
      if (!name.startsWith("find_by_") || call.field("block")) return undefined;
      const [own, finder] = [name, "find_by"].map((method) => lower.method(call.field("receiver"), method, scope));
      return own && finder && resultOf(firstOf([own, finder]));
    },
  },
};
