// Requests and routes that are known by their shape alone: through a client without a type, or a generated one.
import { type Datum, type Framework, isOpen, type Rule, type RuleCall } from "@vital/model";
import { methodOf, route, send, verbIn } from "./rules.ts";
import { ADDRESS_PART, CLIENT, isRelativePath, isRooted, isVerb, ROUTER, SENDER, STAND_IN, VERBS } from "./words.ts";

const URL_NAMES = ["url", "uri", "path", "endpoint", "resource_path", "resourcePath", "URL", "Url", "Path"];
const METHOD_NAMES = ["method", "Method", "httpMethod", "http_method", "verb"];
const AROUND_VERB = /^[$_]?(api|http|do|send|make|auth)?_?([a-z]+?)_?(async|json|request|form|api|data)*$/i;

/** These have `get` and `put` too, whatever a variable is called. */
const COLLECTION = /(Map|List|Dictionary|Collection|Properties|Headers)$|^(Json|JSON)(Object|Node|Array)$/;

const asRoute = route();

function urlOf(call: RuleCall, isClient: boolean, hasVerbName: boolean): Datum | undefined {
  const named = call.option(...URL_NAMES);
  const given = [...(named ? [named] : []), ...call.values().slice(0, 4)];
  const [first] = given.filter(({ text }) => !isVerb(text));
  const isPath = ({ text }: Datum): boolean =>
    isRooted(text) || ((isClient || named !== undefined) && isRelativePath(text));
  const found = given.find(isPath);
  if (found || !isClient || !first) return found;
  return (first.kind === "text" && hasVerbName) || (isOpen(first.text) && ADDRESS_PART.test(first.name))
    ? first
    : undefined;
}

/** A project's own type of request may have any name for its method. */
const fieldsOf = (call: RuleCall): Datum[] =>
  call.option("Url") ? [...call.named(), ...(call.value(0)?.entries() ?? [])].map(([, value]) => value) : [];

const byShape: Rule = (call) => {
  const { name, receiver } = call;
  const owner = receiver?.name ?? "";
  const word = AROUND_VERB.exec(name)?.[2] ?? "";
  const verb = isVerb(word) || word === "del" ? verbIn(word) : "";
  const isHandled = verb && (call.isDecorator || (call.values().length > 1 && call.value(-1)?.handler()));
  if (isHandled && ROUTER.test(owner) && !CLIENT.test(owner))
    return isRooted(call.value(0)?.text ?? "") ? asRoute(call) : undefined;
  if (
    call.isDecorator ||
    STAND_IN.test(owner) ||
    STAND_IN.test(name) ||
    /match|schema|validat/i.test(name) ||
    COLLECTION.test(receiver?.type ?? "") ||
    /^(text|record|list)$/.test(receiver?.kind ?? "")
  )
    return;
  const isClient = CLIENT.test(owner) || CLIENT.test(receiver?.type ?? "");
  if (isHandled && !isClient && call.value(-1)?.kind === "function") return;
  const given =
    call.option(...METHOD_NAMES) ??
    [...call.values().slice(0, 4), ...fieldsOf(call)].find(({ text }) => isVerb(text.replace(/^\{(Method)?|\}$/g, "")));
  if (!verb && !given && !SENDER.test(name)) return;
  const url = urlOf(call, isClient || (!verb && given !== undefined), verb !== "");
  if (!url) return "";
  const isSure = (isClient && isRooted(url.text) && verb !== "") || undefined;
  send(call, receiver && call.self(), {
    method: verb || methodOf(given),
    path: url.text,
    isTentative: isSure ? undefined : true,
  });
};

/** The last of every language's frameworks. */
export const shapes: Framework = { isGlobal: true, types: { router: { [VERBS]: asRoute } }, otherwise: byShape };
