// Routes and routers that are known by the shape of the code alone.
import type { Datum, Framework, Rule, RuleCall } from "@vital/model";
import { mountOn } from "../../formulas/rules.ts";
import { shapes } from "../../formulas/shapes.ts";
import { isRooted, isVerb } from "../../formulas/words.ts";
import { handlerOf } from "./serving.ts";

/** The names of the calls that stand for a struct with an HTTP method in it, and for storing a router in a field. */
export const [ROW, STORE] = ["<tableRow>", "<storeRouter>"];

const ROUTING = /handle|route|register|^add$/i;
/** Most calls that no rule describes are of the standard library, and their arguments are not worth working out. */
const SENDING = /get|post|put|patch|delete|head$|req|^do|call|send|fetch|exec|invoke|api|http|query|json$/i;
const HANDLER_FIELD = /handl|func|fn|action/i;

/** Says whether the values are a route's. It counts only if no known router is seen to have its handler. */
function servesBy(values: Datum[], target: Datum | undefined, call: RuleCall): boolean {
  const [method, path] = [isVerb, isRooted].map((test) =>
    values.find(({ kind, text }) => kind === "text" && test(text)),
  );
  const handler = method && path?.text.startsWith("/") ? handlerOf(target) : undefined;
  if (!method || !path || !handler) return false;
  if (!call.owner.isTest)
    call.serve({
      method: method.text.toUpperCase(),
      path: path.text,
      handler,
      router: call.receiver?.id || call.id,
      isTentative: true,
    });
  return true;
}

const isFunction = ({ kind }: Datum): boolean => kind === "function";

const asRow: Rule = (call) => {
  const [named, values] = [call.named(), call.values()];
  const target = named.find(([name]) => HANDLER_FIELD.test(name))?.[1] ?? values.findLast(isFunction);
  servesBy([...values, ...named.map(([, value]) => value)], target, call);
};

const stores: Rule = (call) => {
  const [field, router] = call.values();
  if (field && router?.handle) mountOn(router.handle, "", field.id, call);
};

export const byShape: Framework = {
  ...shapes,
  exports: { ...shapes.exports, [ROW]: asRow, [STORE]: stores },
  otherwise(call): ReturnType<Rule> {
    const values = ROUTING.test(call.name) || SENDING.test(call.name) ? call.values() : [];
    // A struct's literal sends nothing.
    if (values.length === 0) return undefined;
    const isRoute = ROUTING.test(call.name) && servesBy(values, values.findLast(isFunction), call);
    return isRoute ? undefined : shapes.otherwise?.(call);
  },
};
