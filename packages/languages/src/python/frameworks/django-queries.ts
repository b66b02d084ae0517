// Django's querysets and managers.
import {
  builtIn,
  contentsOf,
  type Expression,
  imported,
  instanceOf,
  member,
  PROTOCOL,
  resultOf,
  selfOf,
  tuple,
  typeVariable,
  UNKNOWN,
  union,
} from "@vital/model";
import { generic, gives, iterableOf, U } from "../../facts/built-ins.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentFor, argumentsOf, itemsOf, keysOf, keywordsOf, lastNameOf, stringOf } from "../arguments.ts";
import { fieldByKeyword, writeFields } from "../fields.ts";
import { importsFrom } from "../origins.ts";
import { type CallSite, type ClassSite, type Framework, from, type Site, type Table } from "./framework.ts";
import { ROW, rowOf, SELF } from "./models.ts";

/** The model that a queryset or a manager is over. The project's own subclasses are given this parameter too. */
const MODEL = typeVariable("<model>");
const ROWS = builtIn("list", MODEL);
const SUBCLASS = /(QuerySet|Manager)_?$/;

/** The subclasses of querysets and managers that have been walked. */
const subclasses = new WeakSet<ObjectDraft>();

/** Of a class in another file, only the name can tell. */
export function isQueryClass(name: string, { root }: Scope): boolean {
  const object = root.objectNamed(name);
  return SUBCLASS.test(name) || (object !== undefined && subclasses.has(object));
}

const querySetOf = (model: Expression): Expression => builtIn("django:QuerySet", model);

export const plainManagerOf = (model: Expression): Expression => builtIn("django:Manager", model);

/** The manager that a model has, which may be one of its own. */
export const managerOf = (model: Expression): Expression => contentsOf(member(model, "objects"));

const QUERY_SET: Table<Expression> = {
  [`${ROW} ${PROTOCOL.element} ${PROTOCOL.item}`]: MODEL,
  "get aget first afirst last alast earliest aearliest latest alatest create acreate": gives(MODEL),
  "get_or_create aget_or_create update_or_create aupdate_or_create": gives(tuple([MODEL, UNKNOWN])),
  "bulk_create abulk_create iterator aiterator raw": gives(ROWS),
  "in_bulk ain_bulk": gives(builtIn("dict", UNKNOWN, MODEL)),
  "all filter exclude order_by reverse distinct none annotate alias extra only defer using union intersection difference select_related prefetch_related select_for_update complex_filter __or__ __and__":
    gives(SELF),
};

const ANY_ROWS = union([gives(U), iterableOf(U)]);

const SHORTCUTS: Table<Expression> = {
  "get_object_or_404 aget_object_or_404": generic([ANY_ROWS], U),
  "get_list_or_404 aget_list_or_404": generic([ANY_ROWS], builtIn("list", U)),
};

const inDjango = (name: string, model: Expression): Expression =>
  instanceOf(member(imported("django.db.models"), name), [model]);

/** Where Django is indexed, these replace what its source says, by file and then by class. */
const AMENDMENTS = new Map<string, Table<Expression>>([
  ["db/models/query.py#QuerySet", QUERY_SET],
  ["db/models/manager.py#BaseManager", { "all get_queryset": gives(inDjango("QuerySet", MODEL)) }],
  ["db/models/base.py#Model", { "objects _default_manager _base_manager": inDjango("Manager", SELF) }],
]);

export const djangoQueries: Framework = {
  types: {
    // What they lack may be a method of the project's own subclass, so a call of it is unresolved.
    [from("django", "QuerySet")]: {
      typeParameters: [MODEL],
      members: {
        ...QUERY_SET,
        "count acount exists aexists contains acontains update aupdate delete adelete bulk_update abulk_update aggregate aaggregate explain values values_list dates datetimes add aadd remove aremove set aset clear aclear":
          gives(UNKNOWN),
        model: builtIn("type", MODEL),
        [PROTOCOL.rest]: UNKNOWN,
      },
    },
    [`${from("django", "Manager BaseManager BaseUserManager UserManager GroupManager RelatedManager")} mptt:TreeManager`]:
      {
        typeParameters: [MODEL],
        members: {
          get_queryset: gives(querySetOf(MODEL)),
          db_manager: gives(SELF),
          "create_user create_superuser get_by_natural_key": gives(MODEL),
          [PROTOCOL.rest]: querySetOf(MODEL),
        },
      },
  },
  values: Object.fromEntries(
    Object.entries(SHORTCUTS).map(([names, value]) => [
      `${from("django", names)} ${from("rest_framework", names)}`,
      value,
    ]),
  ),
  results: {
    as_manager: ({ owner, scope, lower }) => resultOf(lower(owner, scope)),
    from_queryset: ({ node, owner, scope, lower }) => union([lower(argumentsOf(node)[0], scope), lower(owner, scope)]),
  },
  uses: {
    "filter exclude get aget": (call) => readLookUps(argumentsOf(call.node), rowOf(call), call.scope),
    "get_object_or_404 aget_object_or_404 get_list_or_404 aget_list_or_404"({ node, scope, lower }): void {
      const source = (): Expression => lower(argumentsOf(node)[0], scope);
      readLookUps(argumentsOf(node), () => union([member(source(), ROW), resultOf(source())]), scope);
    },
    "create acreate update aupdate": (call) => writeFields(keywordsOf(call.node), rowOf(call), call.scope),
    "get_or_create aget_or_create update_or_create aupdate_or_create"(call): void {
      const defaults = ["defaults", "create_defaults"].flatMap((name) => keysOf(argumentFor(call.node, name)));
      writeFields([...keywordsOf(call.node), ...defaults], rowOf(call), call.scope);
    },
    "order_by values values_list only defer select_related prefetch_related latest earliest"(call): void {
      const row = rowOf(call);
      for (const name of argumentsOf(call.node)) readPath(name, stringOf(name)?.replace(/^-/, ""), row, call.scope);
    },
    "bulk_update abulk_update": (call) =>
      writeFields(itemsOf(argumentFor(call.node, "fields", 1)), rowOf(call), call.scope),
    "save asave"({ node, owner, scope, lower }: CallSite): void {
      writeFields(itemsOf(argumentFor(node, "update_fields")), () => lower(owner, scope), scope);
    },
  },
  visitClass(site): void {
    addModelParameter(site);
    amendClass(site);
  },
  visitModule: amendShortcuts,
};

/** Keywords, and those of any `Q(…)` that the arguments combine. */
function readLookUps(nodes: readonly SyntaxNode[], row: Lazy, scope: Scope): void {
  for (const node of nodes) {
    if (node.type === "keyword_argument" && node.first) readPath(node.first, node.first.text, row, scope);
    else if (node.type === "call" && lastNameOf(node) === "Q") readLookUps(argumentsOf(node), row, scope);
    else if (/^(binary_operator|unary_operator|parenthesized_expression)$/.test(node.type)) {
      readLookUps(node.children, row, scope);
    }
  }
}

/** `author__name__in` reads `author`, and then the author's `name`. */
function readPath(node: SyntaxNode, path: string | undefined, row: Lazy, scope: Scope): void {
  let holder = row;
  for (const name of path?.split("__") ?? []) {
    const outer = holder;
    scope.use(node, () => fieldByKeyword(outer(), name), false);
    holder = () => {
      const related = member(outer(), name);
      return union([related, member(related, ROW)]);
    };
  }
}

/** Makes a subclass of a queryset or a manager generic in its model, which only the model's own field can settle. */
function addModelParameter({ node, object, bases, scope, lower }: ClassSite): void {
  const isMeant = (base: SyntaxNode): boolean =>
    base.type === "call"
      ? lastNameOf(base) === "from_queryset"
      : base.type !== "subscript" && isQueryClass(lastNameOf(base), scope);
  const isDjangos = (base: SyntaxNode): boolean =>
    lastNameOf(base).endsWith("QuerySet") || importsFrom(scope, "django");
  if (!bases.some((base) => isMeant(base) && isDjangos(base))) return;

  subclasses.add(object);
  object.typeParameters.push(() => MODEL);
  const forwardTo = (querySet: SyntaxNode | undefined): void => {
    if (querySet) object.member(PROTOCOL.rest).declare(() => instanceOf(lower(querySet, scope), [MODEL]));
  };
  for (const [index, base] of bases.entries()) {
    const lowerBase = object.extends[index];
    if (!isMeant(base) || !lowerBase) continue;
    if (base.type === "call") forwardTo(argumentsOf(base)[0]);
    const type = (): Expression => {
      const written = lowerBase();
      return base.type === "call" ? lower(base.first?.first, scope) : written[0] === "instance" ? written[1] : written;
    };
    object.extends[index] = () => instanceOf(type(), [MODEL]);
  }
  forwardTo(
    querySetMadeBy(
      node.field("body")?.children.find((part) => part.field("name")?.text === "get_queryset"),
      scope,
    ),
  );
}

/** The first class of querysets that some code constructs. */
function querySetMadeBy(node: SyntaxNode | undefined, scope: Scope): SyntaxNode | undefined {
  if (node?.type === "call" && isQueryClass(lastNameOf(node), scope)) return node.first;
  for (const child of node?.children ?? []) {
    const found = querySetMadeBy(child, scope);
    if (found) return found;
  }
  return undefined;
}

/** The path of one of Django's own files, from its package on. */
export const pathInDjango = ({ file }: Scope): string | undefined => /(?:^|\/)django\/(.*)$/.exec(file.path)?.[1];

function amendClass({ name, object, scope }: ClassSite): void {
  const members =
    SUBCLASS.test(name) || name === "Model" ? AMENDMENTS.get(`${pathInDjango(scope)}#${name}`) : undefined;
  if (!members) return;
  if (name !== "Model") object.typeParameters.push(() => MODEL);
  for (const [names, value] of Object.entries(members)) {
    for (const key of names.split(" ")) {
      const isFluent = value[0] === "function" && value[1].returns === SELF;
      const amended = isFluent ? gives(selfOf(object.expression)) : value;
      // A loop over it gives its rows, whatever `__iter__` seems to say.
      if (key.startsWith("<")) object.members.delete(key);
      (scope.objectNamed(key)?.value ?? object.member(key)).declare(() => amended);
    }
  }
}

function amendShortcuts({ scope }: Site): void {
  if (pathInDjango(scope) !== "shortcuts.py") return;
  for (const [names, value] of Object.entries(SHORTCUTS)) {
    for (const name of names.split(" ")) scope.objectNamed(name)?.value.declare(() => value);
  }
}
