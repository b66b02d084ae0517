// RSpec, Minitest and Shoulda. A block with a title is an object, and what has none belongs to its group.

import { type Expression, imported, instanceOf, member, resultOf, UNKNOWN } from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import { gathered } from "../../facts/includers.ts";
import type { Scope } from "../../facts/scope.ts";
import { testTitle } from "../../facts/test-titles.ts";
import { Variable } from "../../facts/variable.ts";
import { TEST_PATH } from "../../profiles/test-paths.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { isConstant, lowerConstant, SELF } from "../constants.ts";
import { methodOf } from "../look-ups.ts";
import { localMethodKey, memberIn, TEST, testsAround } from "../members.ts";
import { namespaces } from "../namespaces.ts";
import { argumentsOf, nameOfCall, optionOf, wordOf } from "../syntax.ts";
import type { CallRule, Framework, Lowering } from "./framework.ts";
import { callIfDefined } from "./generated.ts";
import { instanceNamed } from "./inflections.ts";

const GROUPS = `describe context feature example_group xdescribe xcontext xfeature fdescribe fcontext shared_examples
  shared_examples_for shared_context it_behaves_like`;
const EXAMPLES = "it specify example scenario test should its xit xspecify xexample xscenario fit fspecify";

/** The modules that the configuration includes in every group, or in those of one `type`. */
const INCLUDED = gathered("in-specs");
const ANY_TYPE = "*";
const TYPE_OF_FOLDER = /(?:^|\/)spec\/(\w+?)s?\//;

/** The constant that each group describes. */
const described = new WeakMap<Scope, SyntaxNode>();

export const describedAround = (scope: Scope): SyntaxNode | undefined =>
  testsAround(scope)
    .map((test) => described.get(test))
    .find(Boolean);

export const isInTests = (scope: Scope): boolean => TEST_PATH.test(scope.file.path) || testsAround(scope).length > 0;

/** As it is written, since its interpolations are not known. */
function textOfTitle(node: SyntaxNode): string {
  if (node.type === "chained_string") return node.children.map(textOfTitle).join("");
  if (node.type !== "string") return wordOf(node)?.text ?? node.text;
  return node.children
    .map(({ text }) => text)
    .join("")
    .replace(/\\(["'\\])/g, "$1");
}

/** `describe User, "#save"` has two parts. Symbols and keywords after those are tags. */
function titleOf([first, second]: readonly SyntaxNode[]): string {
  if (!first || /^(pair|hash|block_argument)$/.test(first.type)) return "";
  return testTitle((second?.type === "string" ? [first, second] : [first]).map(textOfTitle).join(" "));
}

function visitTest(call: SyntaxNode, scope: Scope): boolean {
  const [block, receiver, values] = [call.field("block"), call.field("receiver"), argumentsOf(call)];
  const isTest = receiver ? /^(::)?RSpec$/.test(receiver.text) : isInTests(scope);
  const [first, title] = [values[0], block && isTest ? titleOf(values) : ""];
  if (!block || !first || !title) return false;
  const site = { whole: call, name: first, signatureEnd: block.start };
  const inner = scope.enter("block", scope.declare(title, "test", site, new Variable()));
  if (testsAround(scope).length === 0) includeConfigured(call, inner);
  inner.bind(TEST);
  inner.bind(SELF.instance);
  if (isConstant(first)) describe(first, inner);
  inner.visitAll(call.field("arguments"), block);
  return true;
}

function includeConfigured(call: SyntaxNode, group: Scope): void {
  const type = wordOf(optionOf(call, "type"))?.text ?? TYPE_OF_FOLDER.exec(group.file.path)?.[1];
  for (const key of type ? [type, ANY_TYPE] : [ANY_TYPE]) group.opened.push(() => member(imported(INCLUDED), key));
}

function describe(constant: SyntaxNode, group: Scope): void {
  const hasSubject = testsAround(group).some(({ variables }) => variables.get(localMethodKey("subject"))?.isDeclared);
  // The spec of a helper calls it `helper`, and that of a controller `controller`.
  const role = /(Helper|Controller)$/.exec(constant.text)?.[0].toLowerCase();
  const names = [...(hasSubject ? [] : ["subject"]), ...(role ? [role] : [])];
  described.set(group, constant);
  for (const name of names)
    group.bind(localMethodKey(name)).assign(() => gives(instanceOf(lowerConstant(constant, group))));
}

/** A `let` is no object, so it gives a type and no edge. */
function visitLet(call: SyntaxNode, scope: Scope): void {
  const [block, [group]] = [call.field("block"), testsAround(scope)];
  if (!block || call.field("receiver") || !isInTests(scope)) return;
  const own = nameOfCall(call)?.text.startsWith("subject") ? "subject" : undefined;
  for (const name of [own, wordOf(argumentsOf(call)[0])?.text]) {
    const holder = name && (group?.bind(localMethodKey(name)) ?? (scope.enclosingClass && memberIn(scope, name)));
    if (holder) holder.declare(() => scope.file.valueOfNode(block) ?? UNKNOWN);
  }
}

function visitInclude(call: SyntaxNode, scope: Scope): void {
  const [group] = testsAround(scope);
  const isConfiguration = call.field("receiver")?.type === "identifier" && TEST_PATH.test(scope.file.path);
  const type = wordOf(optionOf(call, "type"))?.text ?? ANY_TYPE;
  for (const constant of argumentsOf(call).filter(isConstant)) {
    const module = (): Expression => instanceOf(lowerConstant(constant, scope));
    if (isConfiguration) namespaces.share(INCLUDED, type, scope.file).declare(module);
    else if (!call.field("receiver")) group?.opened.unshift(module);
  }
}

/** `get :index` runs that action of the controller under test. */
const visitRequest: CallRule = (call, scope) => {
  const action = wordOf(argumentsOf(call)[0]);
  if (action?.node.type !== "simple_symbol" || call.field("receiver") || !isInTests(scope)) return;
  const [constant, name] = [describedAround(scope), scope.enclosingClass?.qualifiedName?.replace(/Test$/, "")];
  const controller = (): Expression =>
    constant ? instanceOf(lowerConstant(constant, scope)) : instanceNamed(name ? [name] : []);
  scope.call(action, true, () => methodOf(controller(), action.text));
};

/** In `expect(user).to be_admin`, `user` is asked `admin?`. */
function visitExpectation(call: SyntaxNode, scope: Scope, lower: Lowering): void {
  const [target, [matcher]] = [call.field("receiver"), argumentsOf(call)];
  const [asked, name] = [target && nameOfCall(target)?.text, matcher && nameOfCall(matcher)];
  const [, verb, rest] = /^(be|have)_(?:an?_)?(\w+)$/.exec(name?.text ?? "") ?? [];
  if (!target || !name || !rest || (asked !== "expect" && asked !== "is_expected")) return;
  const word = { node: name, start: name.start, text: verb === "be" ? `${rest}?` : `has_${rest}?` };
  const callee = (): Expression =>
    asked === "expect"
      ? lower.method(argumentsOf(target)[0] ?? target, word.text, scope)
      : methodOf(resultOf(lower.method(undefined, "subject", scope)), word.text);
  // Most matchers that start with `have_` are a library's own.
  if (verb === "be") scope.call(word, true, callee);
  else callIfDefined(word, callee, scope);
}

export const specs: Framework = {
  methods: `${GROUPS} ${EXAMPLES} let let! subject before after around setup teardown described_class include_examples
    include_context expect is_expected allow receive have_received double instance_double eq eql be be_nil be_empty be_a
    be_truthy be_falsey be_valid be_present match match_array contain_exactly change raise_error have_http_status assert
    assert_not refute assert_equal refute_equal assert_not_equal assert_nil refute_nil assert_not_nil assert_empty
    assert_match assert_includes refute_includes assert_raises assert_predicate refute_predicate assert_response
    assert_difference assert_no_difference assert_redirected_to assert_select`,
  calls: {
    [`${GROUPS} ${EXAMPLES}`]: visitTest,
    "let let! let_it_be given given! subject subject!": visitLet,
    include: visitInclude,
    "get post put patch delete head": visitRequest,
    "to not_to to_not": visitExpectation,
    "assert_predicate refute_predicate assert_not_predicate"(call, scope, lower): void {
      const [value, symbol] = argumentsOf(call);
      const word = wordOf(symbol);
      if (word) scope.call(word, true, () => lower.method(value, word.text, scope));
    },
  },
  receivers: { described_class: (_, scope) => describedAround(scope) },
};
