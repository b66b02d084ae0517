// SQLAlchemy 1 and 2, with Flask-SQLAlchemy and SQLModel.
import {
  builtIn,
  declared,
  type Expression,
  firstOf,
  instanceOf,
  member,
  PROTOCOL,
  resultOf,
  shortName,
  tuple,
  UNKNOWN,
  union,
} from "@vital/model";
import { generic, gives, T, U } from "../../facts/built-ins.ts";
import { isCapitalised } from "../../facts/names.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentFor, argumentsOf, keysOf, keywordsOf, lastNameOf, stringOf } from "../arguments.ts";
import { type Field, fieldByKeyword, writeFields } from "../fields.ts";
import { importsFrom } from "../origins.ts";
import { DOTTED_NAME } from "../types.ts";
import {
  type CallSite,
  type ClassSite,
  type Framework,
  from,
  makesInstance,
  passesOn,
  type ResultRule,
} from "./framework.ts";
import { addAccessor, addModel, modelNamed, ROW, rowOf, SELF, type Target, targetAt, targetNamed } from "./models.ts";

const LIBRARIES = ["sqlalchemy", "sqlmodel", "flask_sqlalchemy"];
const MODEL_MEMBERS = "sqlalchemy.ModelMembers";
const CLASS_NAME = /^\p{Lu}.*\p{Ll}/u;
const SESSION_NAME = /(sess|session|db)$|^s$/i;
const COLUMN = /^(Column|mapped_column|relationship|Relationship)$/;

const inEither = (names: string): string => `${from("sqlalchemy", names)} ${from("sqlmodel", names)}`;
const typeOf =
  (name: string) =>
  (...typeArguments: Expression[]): Expression =>
    builtIn(`sqlalchemy:${name}`, ...typeArguments);
const [queryOf, selectOf, resultOfRows, scalarsOf] = [
  typeOf("Query"),
  typeOf("Select"),
  typeOf("Result"),
  typeOf("ScalarResult"),
];
const pageOf = (row: Expression): Expression => builtIn("flask_sqlalchemy:Pagination", row);

const SESSION = typeOf("Session")();
const SELECTS = generic([gives(U)], selectOf(U));
const runs = (gives: Expression): Expression => generic([selectOf(U)], gives);

const REFINES =
  "filter filter_by where order_by group_by having limit offset slice distinct join outerjoin join_from select_from options execution_options params with_for_update union union_all";

/** The methods of a result whose every row is this. */
const rows = (row: Expression): Record<string, Expression> => ({
  [PROTOCOL.element]: row,
  "first one one_or_none fetchone": gives(row),
  "all fetchall fetchmany": gives(builtIn("list", row)),
  "unique yield_per": gives(SELF),
});

/** A session is seldom annotated in older code, but it is one if it is given a model or a statement. */
const onAnySession: ResultRule = ({ node, owner, scope, lower }, usual) => {
  const [name, [first]] = [lastNameOf(node), argumentsOf(node)];
  const takesModel = first?.type !== "call" && CLASS_NAME.test(lastNameOf(first));
  const isNamedSo = SESSION_NAME.test(lastNameOf(owner));
  const isMeant =
    name === "query" ? takesModel : isNamedSo && (name === "get" ? takesModel : importsFrom(scope, ...LIBRARIES));
  return owner && isMeant ? firstOf([usual, resultOf(member(SESSION, name), [lower(first, scope)])]) : undefined;
};

export const sqlalchemy: Framework = {
  types: {
    [inEither("Session AsyncSession scoped_session async_scoped_session")]: {
      members: {
        query: generic([gives(U)], queryOf(U)),
        "get get_one": makesInstance,
        merge: passesOn,
        "execute stream": runs(resultOfRows(U)),
        "scalars stream_scalars exec": runs(scalarsOf(U)),
        scalar: runs(U),
        [`__enter__ __aenter__ ${PROTOCOL.call}`]: gives(SELF),
      },
    },
    [inEither("sessionmaker async_sessionmaker")]: { members: { [`begin ${PROTOCOL.call}`]: gives(SESSION) } },
    // A model may have a query class of the project's own, so a call of what this lacks is unresolved.
    [`${from("sqlalchemy", "Query AppenderQuery DynamicMapped")} ${from("flask_sqlalchemy", "Query BaseQuery")}`]: {
      typeParameters: [T],
      members: {
        ...rows(T),
        [`${ROW} ${PROTOCOL.item}`]: T,
        [`${REFINES} populate_existing`]: gives(SELF),
        "get scalar get_or_404 first_or_404 one_or_404": gives(T),
        paginate: gives(pageOf(T)),
        "count exists update delete subquery scalar_subquery with_entities add_columns append remove": gives(UNKNOWN),
        [PROTOCOL.rest]: UNKNOWN,
      },
    },
    [inEither("Select SelectOfScalar Insert Update Delete")]: {
      typeParameters: [T],
      members: { [ROW]: T, [`${REFINES} values`]: gives(SELF), returning: SELECTS },
    },
    "sqlalchemy:WriteOnlyMapped": { typeParameters: [T], members: { select: gives(selectOf(T)) } },
    [inEither("Result AsyncResult")]: {
      typeParameters: [T],
      members: {
        ...rows(tuple([T])),
        "scalar scalar_one scalar_one_or_none": gives(T),
        scalars: gives(scalarsOf(T)),
        tuples: gives(SELF),
      },
    },
    [inEither("ScalarResult AsyncScalarResult")]: { typeParameters: [T], members: rows(T) },
    "flask_sqlalchemy:Pagination": {
      typeParameters: [T],
      members: { [PROTOCOL.element]: T, items: builtIn("list", T) },
    },
    "flask_sqlalchemy:SQLAlchemy": {
      members: {
        Model: declared("flask_sqlalchemy:Model"),
        Query: declared("sqlalchemy:Query"),
        session: SESSION,
        "select insert update delete": SELECTS,
        get_or_404: makesInstance,
        "first_or_404 one_or_404": runs(U),
        paginate: runs(pageOf(U)),
      },
    },
    "flask_sqlalchemy:Model": { extends: [declared(MODEL_MEMBERS)] },
    [MODEL_MEMBERS]: { members: { query: queryOf(SELF), [PROTOCOL.rest]: UNKNOWN } },
  },
  values: { [inEither("select insert update delete")]: SELECTS, "sqlalchemy:aliased": passesOn },
  results: { "query get execute scalars scalar exec": onAnySession },
  uses: {
    filter_by(call): void {
      const row = rowOf(call);
      for (const { first: name } of keywordsOf(call.node)) {
        if (name) call.scope.use(name, () => fieldByKeyword(row(), name.text), false);
      }
    },
    values: (call) => writeFields([...keywordsOf(call.node), ...keysGivenTo(call)], rowOf(call), call.scope),
    update: (call) => writeFields(keysGivenTo(call), rowOf(call), call.scope),
  },
  visitClass(site): void {
    if (!isModel(site)) return;
    addModel(site);
    site.object.extends.push(() => builtIn(MODEL_MEMBERS));
    for (const field of site.fields) if (/^[rR]elationship$/.test(field.maker)) addRelationship(field, site);
  },
};

const keysGivenTo = ({ node }: CallSite): SyntaxNode[] => keysOf(argumentsOf(node)[0]);

function isModel({ node, fields, scope }: ClassSite): boolean {
  const isColumn = ({ name, maker, value, annotation }: Field): boolean =>
    name === "__tablename__" ||
    (COLUMN.test(maker) && (importsFrom(scope, ...LIBRARIES) || value?.first?.first?.text === "db")) ||
    annotation?.text.startsWith("Mapped[") === true;
  const isTable = (option: SyntaxNode): boolean => option.type === "keyword_argument" && option.first?.text === "table";
  return fields.some(isColumn) || (node.field("superclasses")?.children.some(isTable) ?? false);
}

function addRelationship(field: Field, site: ClassSite): void {
  const { object, annotation, value } = field;
  const target = annotation ? registerNamesIn(annotation, site) : undefined;
  const related = targetOf(argumentFor(value, "argument", 0), site) ?? target;
  if (!related) return;
  const isScalar = site.fields.some(({ name }) => name === `${field.name}_id`);
  if (!annotation) object.value.declare(() => heldBy(value, instanceOf(related.type()), isScalar));

  const backref = argumentFor(value, "backref");
  const name = stringOf(backref) ?? stringOf(argumentFor(backref, "name", 0));
  if (name) addAccessor(related, name, () => heldBy(backref, instanceOf(site.object.expression), false), site.scope);
}

function targetOf(node: SyntaxNode | undefined, site: ClassSite): Target | undefined {
  if (node?.type === "lambda") return targetOf(node.field("body"), site);
  const name = stringOf(node);
  return name ? targetNamed(shortName(name), site.scope) : node && targetAt(node, site);
}

/** An annotation may quote a model that the file never imports. Gives the last class that it names. */
function registerNamesIn(annotation: SyntaxNode, { scope }: ClassSite): Target | undefined {
  const names = (annotation.text.match(DOTTED_NAME) ?? []).filter((name) => isCapitalised(name) && name !== "None");
  for (const name of names.filter((candidate) => !scope.find(candidate))) {
    scope.parent?.bind(name).declare(() => scope.root.find(name)?.value ?? modelNamed(name));
  }
  const last = names.at(-1);
  return last === undefined ? undefined : targetNamed(last, scope);
}

/** Whether a relationship holds one row or many follows from the tables' keys, so without a hint it may be either. */
function heldBy(options: SyntaxNode | undefined, row: Expression, isScalar: boolean): Expression {
  const [list, usesList] = [builtIn("list", row), argumentFor(options, "uselist")?.type];
  if (stringOf(argumentFor(options, "lazy")) === "dynamic") return queryOf(row);
  if (usesList === "true" || argumentFor(options, "secondary") || argumentFor(options, "order_by")) return list;
  return usesList === "false" || isScalar ? row : union([row, list]);
}
