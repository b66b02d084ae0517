// The requests of Rails' integration tests and request specs, of rack-test, of Capybara, of rswag and of controller tests.
import { type CodeUnit, type Framework, member, type Rule, type RuleCall } from "@vital/model";
import { ignored, methodOf, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { instanceNamed } from "../frameworks/inflections.ts";
import { IMPLIED } from "./implied.ts";

const TESTS = /(^|\/)(spec|test|features)\/|_(spec|test)\.rb$/;
const OWN_HELPERS = /^(main_app|url_helpers|helpers|routes|app)$/;

/** The action of the class that a spec describes, or that the file of a test is named after. */
function actionOf(call: RuleCall, action: string): CodeUnit | undefined {
  const described = call.option(IMPLIED.described)?.object;
  if (described) return described.methods().find(({ name }) => name === action) ?? described;
  const name = /(?:controllers|functional)\/(.*_controller)_(?:test|spec)\.rb$/.exec(call.file.path)?.[1];
  return name ? call.find(member(instanceNamed([name]), action)).object : undefined;
}

const request: Rule = (call) => {
  const isGeneral = call.name === "custom_request";
  const target = call.isValue ? undefined : call.value(Number(isGeneral));
  // With a block, it states a route of an application that the test makes.
  if (!target || !/^(text|unknown)$/.test(target.kind) || call.value(-1)?.kind === "function") return;
  const method = isGeneral ? methodOf(call.value(0)) : verbIn(call.name) || "GET";
  const handler = /^\w+$/.test(target.text) ? actionOf(call, target.text) : undefined;
  if (handler?.kind === "method") call.request({ method, path: target.text, handler: handler.id, isToOwnApp: true });
  else if (!handler && !call.option(IMPLIED.symbol)) call.request({ method, path: target.text, isToOwnApp: true });
};

/** In rswag, each method in a path's block is a request. */
const describePath: Rule = (call) => {
  const inner = { type: "Rswag::Path", id: call.id, path: call.value(0)?.text ?? "" };
  return call.value(1)?.kind === "function" ? { ...inner, inner } : undefined;
};

const describeOperation: Rule = (call) => {
  if (call.value(-1)?.kind === "function")
    call.request({ method: verbIn(call.name), path: call.self().path, isToOwnApp: true });
};

export const testClients: Framework = {
  types: { "Rswag::Path": { [VERBS]: describeOperation } },
  paths: TESTS,
  exports: {
    [`${VERBS} visit custom_request`]: request,
    path: describePath,
    "stub_request stub_http_request a_request have_requested WebMock.stub_request": ignored,
  },
};

/** Elsewhere such a name is more often a setting, and a route's path is only shown or redirected to. */
const namedRoute: Rule = ({ name, receiver, file }) =>
  TESTS.test(file.path) && (!receiver || OWN_HELPERS.test(receiver.name)) && !/^(base|current|file|tmp)_/.test(name)
    ? `{@${name.replace(/_(path|url)$/, "")}}`
    : undefined;

export const namedRoutes: Framework = { isPure: true, patterns: [[/\w_(path|url)$/, namedRoute]] };
