// What most HTTP clients have in common: a method for each verb, a call with options, and instances that have a base URL.
import type { Datum, Handle, Rule, RuleCall, Rules } from "@vital/model";
import { methodOf, send, verbIn } from "../../formulas/rules.ts";
import { isVerb, VERBS } from "../../formulas/words.ts";
import { urlText } from "./strings.ts";

const BASES = ["baseURL", "baseUrl", "prefixUrl"];
const NO_CLIENT: Handle = { type: "", id: "", path: "" };

/** A response, whose own methods are no client's. */
export const sent = ({ id }: RuleCall): Handle => ({ type: "", id, path: "" });

/** The first of these options that is given. */
export function optionIn(options: Datum | undefined, ...names: string[]): Datum | undefined {
  const canHave = options?.kind === "record" || options?.text.startsWith("{?");
  return names
    .map((name) => (canHave ? options?.member(name) : undefined))
    .find((value) => value && value.kind !== "nothing");
}

/** `shared` names the base URL that a project may set for all clients that have none of their own. */
export function clientOf({ receiver }: RuleCall, shared?: string): Handle {
  const client = receiver?.handle ?? NO_CLIENT;
  return shared && !client.path ? { ...client, details: { ...client.details, clients: shared } } : client;
}

export function sendTo(
  call: RuleCall,
  client: Handle,
  method: string,
  url: Datum | undefined,
  options?: Datum,
): Handle {
  const base = options?.kind === "record" ? optionIn(options, ...BASES) : undefined;
  const own = base && !base.text.startsWith("{?") ? { ...NO_CLIENT, path: base.text } : client;
  const target = url?.kind === "function" ? url.result() : url;
  if (target) send(call, own, { method, path: urlText(target) });
  return sent(call);
}

/** `(url, options?)`, `(options)` or `(method, url)`. */
export function sendByOptions(call: RuleCall, client: Handle): Handle {
  const [first, second] = [call.value(0), call.value(1)];
  if (
    first &&
    second &&
    (isVerb(first.text) || (second.kind === "text" && first.kind !== "record") || /method|verb/i.test(first.name))
  )
    return sendTo(call, client, methodOf(first), second);
  const isOptions =
    first?.kind === "record" || (!second && /^\{\?(config|opt|param|req|arg|setting|$)\w*\}/i.test(first?.text ?? ""));
  const [url, options] = isOptions ? [optionIn(first, "url", "uri", "path"), first] : [first, second];
  const method = optionIn(options, "method", "type");
  return sendTo(call, client, method ? methodOf(method) : (url?.handle?.method ?? "GET"), url, options);
}

/** `get(url, …)`, or `get({ url })`. */
export function sendByVerb(call: RuleCall, client: Handle): Handle {
  const first = call.value(0);
  const url = first?.kind === "record" ? optionIn(first, "url", "uri") : first;
  const verb = verbIn(call.name) || "GET";
  // Rails and Laravel take this field of a form for its method.
  const meant = verb === "POST" ? (call.value(1)?.member("_method") ?? client.held?.[0]?.member("_method")) : undefined;
  return sendTo(call, client, (meant?.kind === "text" && verbIn(meant.text)) || verb, url, call.value(-1));
}

/** Makes a client whose base URL is among its options. Without one, it has the base of the client that makes it. */
export const instance =
  (type: string): Rule =>
  (call) => ({ type, id: call.id, path: call.option(...BASES)?.text ?? call.receiver?.handle?.path ?? "" });

export const setsBase =
  (shared?: string): Rule =>
  (call) => {
    const [value, own] = [call.value(0), call.receiver?.handle];
    const [client, url] = [shared ?? own?.id, value?.kind === "record" ? optionIn(value, ...BASES) : value];
    if (client && url && (shared || !own?.path)) call.wire({ is: "base", client, url: url.text });
  };

export const verbRules = (shared?: string, others = ""): Rules => ({
  [`${VERBS} ${others}`.trim()]: (call) => sendByVerb(call, clientOf(call, shared)),
  "request ()": (call) => sendByOptions(call, clientOf(call, shared)),
});
