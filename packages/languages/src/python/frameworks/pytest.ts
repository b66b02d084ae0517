// pytest's fixtures. A test's parameter is what the nearest fixture of that name gives.
import {
  baseName,
  type Expression,
  elementOf,
  firstOf,
  freeName,
  getOrCreate,
  imported,
  member,
  PROTOCOL,
  record,
  resultOf,
  selfOf,
  superOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import type { FileDraft } from "../../facts/file-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import { type Lazy, once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentFor, argumentsOf, itemsOf, keywordsOf, lastNameOf, stringOf } from "../arguments.ts";
import { assignedIn } from "../fields.ts";
import { originOf, originOfVariable } from "../origins.ts";
import { exportedUpwards } from "../registry.ts";
import { type Framework, type FunctionSite, requiredParametersOf, type Site } from "./framework.ts";

const CONFTEST = "conftest.py";
export const TEST_FILE = /(^|\/)(tests?[^/]*|[^/]*_tests?)\.py$|(^|\/)test(s|ing)?\//;
const FIXTURE = /^pytest(_asyncio|_trio|_cases)?\.(plugin\.)?(yield_)?fixture$/;
const GENERATOR = /Generator|Iterator|Iterable/;

/** A module or a class has this member for each of its fixtures. So has the function, in case it is imported. */
const fixtureKey = (name: string): string => `<fixture ${name}>`;
/** A fixture's function: what it gives a test. */
const VALUE = "<fixture value>";
/** A module or a class: the fixtures that every test in it uses. */
const AUTOUSE = "<autouse>";
/** A conftest: itself, and the modules that it lists in `pytest_plugins`. */
const [ITSELF, PLUGINS] = ["<conftest>", "<plugins>"];

/** What all the tests of a file share. */
interface Surroundings {
  /** The modules outside the file that may hold fixtures, nearest first. */
  modules: Expression;
  /** The fixtures of the file and of those modules, by name. */
  fixtures: Map<string, Expression>;
  autouse: Lazy;
  marks: Map<SyntaxNode, SyntaxNode[]>;
}

const surroundings = new WeakMap<FileDraft, Surroundings>();
const fixturesOfParameters = new WeakMap<SyntaxNode, Lazy>();

/** The fixture that a parameter's name asks for, if its function is a test or a fixture. */
export const fixtureOf = (name: SyntaxNode): Lazy | undefined => fixturesOfParameters.get(name);

export const pytest: Framework = {
  results: {
    getfixturevalue({ node, scope }): Expression | undefined {
      const name = stringOf(argumentsOf(node)[0]);
      return name ? givenBy(findFixture(name, scope)) : undefined;
    },
  },
  uses: {
    "getfixturevalue lazy_fixture"({ node, scope }): void {
      for (const argument of argumentsOf(node)) useFixture(argument, scope);
    },
  },
  visitFunction(site): void {
    const { name, decorators, outer } = site;
    const decorator = decorators.find((node) =>
      FIXTURE.test(originOf(node.type === "call" ? node.first : node, outer)),
    );
    if (decorator) requestFixtures(requiredParametersOf(site), site.scope, declareFixture(decorator, site));
    else if (name.startsWith("test") && outer.kind !== "function" && TEST_FILE.test(outer.file.path)) visitTest(site);
  },
  visitModule(site): void {
    const { file } = site.scope;
    if (baseName(file.path) === CONFTEST) file.exported(ITSELF).declare(() => imported(".conftest"));
    if (site.scope.objectNamed("pytest_plugins")) exportPlugins(site);
    // A test module finds its own imports, so only what other files look into passes them on.
    if (baseName(file.path) === CONFTEST || (baseName(file.path) === "__init__.py" && TEST_FILE.test(file.path))) {
      exportImports(site.scope);
    }
  },
};

function surroundingsOf({ file }: Scope): Surroundings {
  return getOrCreate(surroundings, file, () => {
    const modules = union([
      exportedUpwards(baseName(file.path) === CONFTEST ? "above" : "around", CONFTEST, ITSELF),
      exportedUpwards("around", CONFTEST, PLUGINS),
    ]);
    const autouse = once(() => {
      const own = file.exports.has(AUTOUSE) || file.wildcards.length > 0 ? freeName(AUTOUSE) : UNKNOWN;
      return union([own, member(modules, AUTOUSE)]);
    });
    return { modules, autouse, fixtures: new Map(), marks: new Map() };
  });
}

/** Gives the name that tests ask for. */
function declareFixture(decorator: SyntaxNode, site: FunctionSite): string {
  const { node, object, outer, isGenerator } = site;
  const name = stringOf(argumentFor(decorator, "name")) ?? site.name;
  const isAutouse = argumentFor(decorator, "autouse")?.type === "true";
  for (const key of isAutouse ? [fixtureKey(name), AUTOUSE] : [fixtureKey(name)]) {
    if (outer.kind === "module") outer.file.exported(key).declare(() => object.expression);
    else if (outer.kind === "class") outer.owner.member(key).declare(() => object.expression);
  }
  object.member(fixtureKey(name)).declare(() => object.expression);

  // Many a fixture that yields is annotated with the type of what it yields.
  const yields = isGenerator && GENERATOR.test(node.field("return_type")?.text ?? "Generator");
  const result = resultOf(object.expression);
  object.member(VALUE).declare(() => gives(yields ? elementOf(result) : result));
  return name;
}

const givenBy = (fixture: Expression): Expression => resultOf(member(fixture, VALUE));

function visitTest(site: FunctionSite): void {
  const { decorators, outer, scope } = site;
  const marks = [...decorators, ...marksAround(site.node, outer)];
  for (const mark of marks) {
    if (lastNameOf(mark) === "usefixtures") for (const name of argumentsOf(mark)) useFixture(name, scope);
  }
  const given = new Set(marks.flatMap(namesGivenBy));
  const parameters = requiredParametersOf(site).slice(decorators.filter(passesMock).length);
  requestFixtures(
    parameters.filter(({ text }) => !given.has(text)),
    scope,
  );
  scope.refer("value", surroundingsOf(outer).autouse);
  if (outer.kind === "class") scope.refer("value", () => member(outer.owner.expression, AUTOUSE));
}

/** The decorators of the classes around a node, and what those and the module assign to `pytestmark`. */
function marksAround(node: SyntaxNode, scope: Scope): SyntaxNode[] {
  const { parent } = node;
  if (!parent) return [];
  return getOrCreate(surroundingsOf(scope).marks, parent, () => {
    const isOnClass = parent.type === "decorated_definition" && node.type === "class_definition";
    const own = isOnClass
      ? parent.childrenOfType("decorator").flatMap(({ first }) => first ?? [])
      : itemsOf(assignedIn(parent, "pytestmark"));
    return [...own, ...marksAround(parent, scope)];
  });
}

/** `patch` passes its mock as the next argument, unless it is told what to put in place. */
function passesMock(decorator: SyntaxNode): boolean {
  const callee = decorator.type === "call" ? decorator.first : undefined;
  const isOfObject = lastNameOf(callee) === "object" && lastNameOf(callee?.first) === "patch";
  return (isOfObject || lastNameOf(callee) === "patch") && !argumentFor(decorator, "new", isOfObject ? 2 : 1);
}

/** The parameters that a mark fills in, so that no fixture does. */
function namesGivenBy(mark: SyntaxNode): string[] {
  if (lastNameOf(mark) === "given") return keywordsOf(mark).map(({ first }) => first?.text ?? "");
  if (lastNameOf(mark) !== "parametrize") return [];
  const indirect = argumentFor(mark, "indirect", 2);
  if (indirect?.type === "true") return [];
  const namesIn = (node: SyntaxNode | undefined): string[] =>
    itemsOf(node)
      .flatMap((item) => stringOf(item)?.split(",") ?? [])
      .map((name) => name.trim());
  return namesIn(argumentFor(mark, "argnames", 0)).filter((name) => !namesIn(indirect).includes(name));
}

function requestFixtures(parameters: SyntaxNode[], scope: Scope, ownName?: string): void {
  for (const parameter of parameters) {
    const { text: name } = parameter;
    const fixture = once(() => findFixture(name, scope, name === ownName));
    scope.use(parameter, fixture, false);
    fixturesOfParameters.set(parameter, fixture);
    scope.bind(name).assign(() => givenBy(fixture()));
  }
}

function useFixture(node: SyntaxNode, scope: Scope): void {
  const name = stringOf(node);
  if (name) scope.use(node, () => findFixture(name, scope), false);
}

/** A fixture that asks for its own name means the one that it overrides. */
function findFixture(name: string, scope: Scope, isOverride = false): Expression {
  const key = fixtureKey(name);
  const { modules, fixtures } = surroundingsOf(scope);
  const classes = scope.chain.filter(({ kind }) => kind === "class").map(({ owner }) => owner);
  const outside = (): Expression => member(record([[PROTOCOL.rest, modules]]), key);
  if (isOverride && classes.length === 0) return outside();

  const inClasses = classes.map(({ expression, members, extends: bases }, index) => {
    if (isOverride && index === 0) return member(superOf(expression), key);
    return members.has(key) || bases.length > 0 ? member(selfOf(expression), key) : UNKNOWN;
  });
  return firstOf([...inClasses, getOrCreate(fixtures, name, () => firstOf([inModule(name, scope.root), outside()]))]);
}

function inModule(name: string, { file, variables }: Scope): Expression {
  const [key, variable] = [fixtureKey(name), variables.get(name)];
  if (file.exports.has(key)) return freeName(key);
  if (variable && originOfVariable(variable)) return member(variable.value, key);
  return file.wildcards.length > 0 ? freeName(key) : UNKNOWN;
}

function exportPlugins({ node, scope }: Site): void {
  const specifiers = itemsOf(assignedIn(node, "pytest_plugins")).flatMap((item) => stringOf(item) ?? []);
  const plugins = specifiers.flatMap((specifier) => [imported(specifier), member(imported(specifier), PLUGINS)]);
  scope.file.exported(PLUGINS).declare(() => union(plugins));
}

function exportImports({ file, variables }: Scope): void {
  for (const [name, variable] of variables) {
    const key = fixtureKey(name);
    if (originOfVariable(variable) && !file.exports.has(key))
      file.exported(key).declare(() => member(variable.value, key));
  }
}
