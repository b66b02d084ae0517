// Where a variable or a method is looked for.
import { builtIn, type Expression, external, firstOf, imported, member, selfOf, UNKNOWN, UNSEEN } from "@vital/model";
import { enclosingType } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Variable } from "../facts/variable.ts";
import { SELF, selfIn, selfScopeOf } from "./constants.ts";
import { CLASS_SIDE, EXTENDED, moduleFunctionKey, singletonKey, UNDECLARED } from "./keys.ts";
import { defines, localMethodKey, testsAround } from "./members.ts";
import { includersOf } from "./mixins.ts";
import { TOP_LEVEL } from "./namespaces.ts";
import { patchOf } from "./patches.ts";

/** A block sees the variables around it. A method or a class does not. */
export function localNamed(name: string, offset: number, scope: Scope): Variable | undefined {
  for (const { variables, kind } of scope.chain) {
    const variable = variables.get(name);
    if (variable && variable.visibleFrom <= offset) return variable;
    if (kind !== "block") break;
  }
  return undefined;
}

/** What a framework has made `self`. */
function givenSelf(scope: Scope): Expression | undefined {
  const self = selfScopeOf(scope)?.variables.get(SELF.instance);
  return self?.isDeclared ? self.value : undefined;
}

export const lowerSelf = (scope: Scope): Expression => givenSelf(scope) ?? selfOf(enclosingType(scope));

function includersAround(scope: Scope): Expression {
  const isOwn = selfIn(scope) === "class" && !defines("forIncluders", scope);
  return scope.enclosingClass && !isOwn && !givenSelf(scope) ? includersOf(scope.enclosingClass) : UNKNOWN;
}

/** A class has instance variables of its own. */
export const variableKey = (name: string, scope: Scope): string =>
  selfIn(scope) === "class" && !name.startsWith("@@") ? singletonKey(name) : name;

export const ownMember = (key: string, scope: Scope): Expression =>
  firstOf([member(lowerSelf(scope), key), member(includersAround(scope), key)]);

/** What a file's scope binds to an object whose instance variables its code is given. */
export const VARIABLES_FROM = "<variables from>";

export function instanceVariable(name: string, scope: Scope): Expression {
  const key = variableKey(name, scope);
  const holders = [...testsAround(scope), ...(scope.enclosingClass ? [] : [scope.root])];
  const given = member(scope.root.variables.get(VARIABLES_FROM)?.value ?? UNKNOWN, key);
  return firstOf([
    ...holders.map(({ variables }) => variables.get(key)?.value ?? UNKNOWN),
    ownMember(key, scope),
    given,
  ]);
}

const instanceMethodOf = (value: Expression, name: string): Expression[] => [
  member(value, name),
  member(member(value, CLASS_SIDE), singletonKey(name)),
];

export const methodOf = (value: Expression, name: string): Expression =>
  firstOf([...instanceMethodOf(value, name), member(value, UNDECLARED), patchOf(value, name)]);

/** The places to try in turn. `type` is a class or an instance of it, and `path` its name, in case it is a module. */
export const classMethodOf = (type: Expression, name: string, path?: string): Expression[] => [
  member(type, singletonKey(name)),
  path ? member(type, moduleFunctionKey(path, name)) : UNKNOWN,
  member(member(type, EXTENDED), name),
];

interface OwnCall {
  side: keyof typeof SELF;
  /** Whether it is written with no receiver. */
  isBare?: boolean;
  /** Whether a library has a method of that name, which is then taken to be the one meant if no other is found. */
  isLibrarys?: boolean;
}

/** A method of `self`. One that is not found may still be a subclass's, or be made as the program runs. */
export function ownMethod(name: string, scope: Scope, { side, isBare, isLibrarys }: OwnCall): Expression {
  if (side === "unknown") return UNKNOWN;
  const [key, tests] = [localMethodKey(name), side === "instance" ? testsAround(scope) : []];
  const local = tests.find(({ variables }) => variables.has(key))?.variables.get(key);
  if (local) return local.value;
  const [self, includers] = [lowerSelf(scope), includersAround(scope)];
  const own =
    side === "class"
      ? [...classMethodOf(self, name, scope.enclosingClass?.qualifiedName), ...classMethodOf(includers, name)]
      : [
          ...(givenSelf(scope) ? instanceMethodOf(self, name) : [member(self, name)]),
          ...instanceMethodOf(includers, name),
        ];
  const opened = [...tests, scope.root].flatMap(({ opened }) => opened.map((module) => member(module(), name)));
  const topLevel = isBare ? (scope.root.variables.get(key)?.value ?? member(imported(TOP_LEVEL), name)) : UNKNOWN;
  const ofAnyObject = self === UNKNOWN || side === "class" ? member(builtIn("Object"), name) : UNKNOWN;
  return firstOf([...own, ...opened, topLevel, ofAnyObject, isLibrarys ? external("") : UNSEEN]);
}
