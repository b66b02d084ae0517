// What a model's methods mean besides themselves: scopes, relations as properties, and accessors.
import { type Expression, firstOf, instanceOf, member, resultOf, UNSEEN, union } from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import { type Lazy, once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { FORWARDS } from "../built-ins.ts";
import { addMagicMember, callIfDefined, getterKey, methodOf, setterKey } from "../look-ups.ts";
import { describedName, KEY_OF, lowerName, lowerThis, namespaceOf, propertyKey } from "../names.ts";
import {
  argumentsOf,
  attributeOf,
  entriesOf,
  lastNameOf,
  methodNamed,
  namedArgumentOf,
  nameOfCall,
  receiverOf,
  returnedBy,
  type Word,
  wordOf,
} from "../syntax.ts";
import { DocTags, lowerType } from "../types.ts";
import { collectionOf } from "./collection-types.ts";
import { ASSIGNED, builderOf, FACTORY, factoryOf, LOADED, TO_MANY, TO_ONE } from "./eloquent-types.ts";
import type { CallRule, Framework, Lowering } from "./framework.ts";

const RELATION = new RegExp(`^(${`${TO_ONE} ${TO_MANY} morphTo`.replaceAll(" ", "|")})$`, "i");

const snakeCase = (name: string): string => name.replace(/(?<=.)(?=\p{Lu})/gu, "_").toLowerCase();

/** The call that starts a chain such as `$this->hasMany(Post::class)->latest()`. */
function relationIn(chain: SyntaxNode | undefined): SyntaxNode | undefined {
  if (chain?.type !== "member_call_expression") return undefined;
  return chain.first?.text === "$this" && RELATION.test(nameOfCall(chain)) ? chain : relationIn(chain.first);
}

function addRelation(node: SyntaxNode, method: ObjectDraft, inner: Scope, lower: Lowering): void {
  const call = relationIn(returnedBy(node));
  if (!call && !RELATION.test(lastNameOf(node.field("return_type")?.text ?? ""))) return;
  const loaded = (): Expression => {
    if (!call || nameOfCall(call) === "morphto") return member(resultOf(method.expression), LOADED);
    const model = lower.value(argumentsOf(call)[0], inner);
    return nameOfCall(call).includes("many") ? collectionOf(model) : model;
  };
  addGetter(node.field("name")?.text ?? "", method, inner, loaded);
}

function addGetter(name: string, method: ObjectDraft, { enclosingClass }: Scope, holds: Lazy): void {
  if (!enclosingClass) return;
  addMagicMember(propertyKey(name), enclosingClass, () => method.expression, holds);
  addMagicMember(getterKey(name), enclosingClass, () => method.expression);
}

function addSetter(name: string, method: ObjectDraft, { enclosingClass }: Scope): void {
  if (enclosingClass) addMagicMember(setterKey(name), enclosingClass, () => method.expression);
}

function addAccessor(node: SyntaxNode, name: string, method: ObjectDraft, inner: Scope, lower: Lowering): void {
  const [, verb, attribute] = /^(get|set)(\p{Lu}.*)Attribute$/u.exec(name) ?? [];
  if (attribute && verb === "set") addSetter(snakeCase(attribute), method, inner);
  else if (attribute) addGetter(snakeCase(attribute), method, inner, () => resultOf(method.expression));
  if (lastNameOf(node.field("return_type")?.text ?? "") !== "Attribute") return;
  if (node.field("parameters")?.first) return;
  const made = returnedBy(node);
  if (made && namedArgumentOf(made, "set")) addSetter(snakeCase(name), method, inner);
  const getter = made && (namedArgumentOf(made, "get") ?? argumentsOf(made)[0]);
  addGetter(snakeCase(name), method, inner, () => resultOf(lower.value(getter, inner)));
}

function addScope(node: SyntaxNode, name: string, method: ObjectDraft, inner: Scope): void {
  const [query, isMarked] = [node.field("parameters")?.first?.field("name"), attributeOf(node, /^Scope$/)];
  if (!query || !(isMarked || /^scope\p{Lu}/u.test(name))) return;
  const builder = (): Expression => builderOf(lowerThis(inner));
  const members = inner.enclosingClass?.owner;
  inner.bind(query.text).declare(builder);
  if (isMarked) inner.returns?.declare(builder);
  else members?.member(KEY_OF.function(name.slice(5))).assign(() => union([method.expression, gives(builder())]));
}

function addCustomBuilder(node: SyntaxNode, body: Scope, lower: Lowering): void {
  const [attribute, method] = [attributeOf(node, /^UseEloquentBuilder$/), methodNamed(node, "newEloquentBuilder")];
  if (!attribute && !method) return;
  const made = returnedBy(method);
  const builder = once(() => lower.value(attribute ? argumentsOf(attribute)[0] : made, body));
  body.owner.member(FORWARDS, firstOf).declare(builder);
}

/** By convention, `App\Models\Shop\Order` has `Database\Factories\Shop\OrderFactory`. */
function addFactory(node: SyntaxNode, body: Scope, lower: Lowering): void {
  const uses = node.field("body")?.childrenOfType("use_declaration") ?? [];
  const use = uses.find(({ children }) => children.some(({ text }) => lastNameOf(text) === "HasFactory"));
  if (!use) return;
  const [attribute, inside] = [attributeOf(node, /^UseFactory$/), namespaceOf(body).replace(/^[^\\]*(\\models)?/, "")];
  const documented = /^[^<]*<(.*)>/.exec(new DocTags(use, body).typeOf("use") ?? "")?.[1];
  const own = (): Expression =>
    firstOf([
      lower.value(attribute && argumentsOf(attribute)[0], body),
      lowerType(documented, body),
      lower.value(returnedBy(methodNamed(node, "newFactory")), body),
      lowerType(`\\Database\\Factories${inside}\\${body.owner.name}Factory`, body),
    ]);
  body.owner.member(KEY_OF.function("factory")).assign(() => gives(firstOf([own(), factoryOf(lowerThis(body))])));
}

/** A factory that does not say what it makes in its doc comment has a `$model`, or is named for it. */
function addFactoryModel(node: SyntaxNode, body: Scope, lower: Lowering): void {
  const base = node.child("base_clause")?.first;
  if (!base || describedName(lowerName(base.text, "class", body)) !== FACTORY) return;
  if (new DocTags(node, body).typeOf("extends")) return;
  const property = node
    .field("body")
    ?.children.flatMap((declaration) => declaration.childrenOfType("property_element"))
    .find((element) => element.field("name")?.text === "$model");
  const inside = namespaceOf(body).replace(/^database\\factories/, "");
  const byName = `\\App\\Models${inside}\\${body.owner.name.replace(/Factory$/, "")}`;
  const given = property?.field("default_value");
  body.owner.extends.push(() =>
    factoryOf(firstOf([given ? lower.value(given, body) : instanceOf(lowerName(byName, "class", body)), UNSEEN])),
  );
}

/** The strings among a call's arguments, and the keys of the arrays among them. */
const wordsIn = (values: SyntaxNode[]): Word[] =>
  values.flatMap((value) => [value, ...entriesOf(value).map(([key]) => key)]).flatMap((node) => wordOf(node) ?? []);

const writeAttributes: CallRule = (call, scope, lower) => {
  const model = once(() => member(lower.owner(call, scope), ASSIGNED));
  for (const [key, value] of argumentsOf(call).flatMap(entriesOf)) {
    const word = key === value ? undefined : wordOf(key);
    if (!word) continue;
    scope.use(key, () => member(model(), propertyKey(word.text)), true);
    callIfDefined(key, () => member(model(), setterKey(word.text)), scope);
  }
};

/** Of `author.books:id`, only the first name is this model's. */
const useRelations =
  (count?: number): CallRule =>
  (call, scope, lower) => {
    if (!receiverOf(call)) return;
    const model = once(() => member(lower.owner(call, scope), ASSIGNED));
    for (const { node, text } of wordsIn(argumentsOf(call).slice(0, count)))
      scope.use(node, () => member(model(), propertyKey(text.split(/[.: ]/)[0] ?? "")), false);
  };

export const eloquent: Framework = {
  prefixes: "where orWhere",
  onMethod(node, method, inner, lower): void {
    const name = node.field("name")?.text ?? "";
    addScope(node, name, method, inner);
    addRelation(node, method, inner, lower);
    addAccessor(node, name, method, inner, lower);
  },
  onClass(node, body, lower): void {
    addCustomBuilder(node, body, lower);
    addFactory(node, body, lower);
    addFactoryModel(node, body, lower);
  },
  calls: {
    [`new create createQuietly createOne forceCreate make fill forceFill update updateQuietly firstOrCreate firstOrNew
      updateOrCreate`]: writeAttributes,
    "with withOnly withCount withExists load loadMissing loadCount": useRelations(),
    "has orHas doesntHave whereHas orWhereHas whereDoesntHave withWhereHas whereRelation withSum": useRelations(1),
    scopes(call, scope, lower): void {
      for (const word of wordsIn(argumentsOf(call)))
        scope.call(word, true, () => methodOf(lower.owner(call, scope), word.text));
    },
  },
};
