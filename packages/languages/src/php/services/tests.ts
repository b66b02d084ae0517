// The requests of Laravel's and Pest's tests, of Symfony's KernelBrowser and of Codeception.
import type { Framework, Rule, RuleCall } from "@vital/model";
import { methodOf, verbIn } from "../../formulas/rules.ts";
import { shapes } from "../../formulas/shapes.ts";
import { VERBS } from "../../formulas/words.ts";

/** A test, its actor, or one of its calls that give it back. */
const TESTER = /^(this|I|test|be|from|(acting|as|with|without|following|sign|log(?=[iI]n))[A-Zi]\w*)$/;
const BROWSER = /client$|browser$/i;

function sendAt(call: RuleCall, place: number, method: string, isTester: boolean): ReturnType<Rule> {
  const target = call.isValue ? undefined : call.value("uri", place);
  if (!target || !/^(text|unknown)$/.test(target.kind)) return;
  const path = target.text;
  if (!isTester && !path.includes("{@")) return shapes.otherwise?.(call);
  const isElsewhere = /^\w+:\/\/(?!localhost|127\.)[\w.-]/.test(path);
  // A test's `get` may also ask a container for a service.
  const isTentative = call.name === "get" && !/\/|\{@/.test(path);
  call.request({ method, path, isToOwnApp: isElsewhere ? undefined : true, isTentative: isTentative || undefined });
}

const isTester = ({ receiver }: RuleCall): boolean =>
  !receiver || TESTER.test(receiver.name) || /Test(Case)?$/.test(receiver.type ?? "");

const byName: Rule = (call) =>
  sendAt(call, 0, verbIn(call.name) || "GET", isTester(call) || /[a-z][A-Z]/.test(call.name));

const byArgument: Rule = (call) => {
  const method = methodOf(call.value("method", 0), "");
  if (method) sendAt(call, 1, method, isTester(call) || BROWSER.test(call.receiver?.name ?? ""));
};

const WITH_JSON = VERBS.replace(/\w+/g, "$& $&Json");
const CODECEPTION =
  "amOnPage sendGet sendPost sendPut sendPatch sendDelete sendGET sendPOST sendPUT sendPATCH sendDELETE";

export const testClients: Framework = {
  paths: /(^|\/)[Tt]ests?\/|(Test|TestCase|Cest)\.php$/,
  exports: { [`${WITH_JSON} visit`]: byName, "json call": byArgument },
  methods: {
    [`${WITH_JSON} visit ${CODECEPTION}`]: byName,
    "json call request jsonRequest xmlHttpRequest": byArgument,
  },
  // A test's own helpers take paths that start with no slash.
  keeps: (name, receiver, isCall) =>
    isCall && !receiver && /^(api)?(get|post|put|patch|delete|json|call)(As|Json|With|Api|$)/i.test(name),
};
