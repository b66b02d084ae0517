// Facades, jobs, routes and the user who is signed in.
import { type Expression, firstOf, imported, instanceOf, member, PROTOCOL, UNSEEN } from "@vital/model";
import { gathered } from "../../facts/includers.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { FORWARDS } from "../built-ins.ts";
import { callIfDefined, methodOf } from "../look-ups.ts";
import { ALIASES, describedName, KEY_OF, lowerName } from "../names.ts";
import { namespaces } from "../namespaces.ts";
import {
  argumentsOf,
  entriesOf,
  isClassName,
  isName,
  methodNamed,
  nameOfCall,
  receiverOf,
  returnedBy,
  wordOf,
} from "../syntax.ts";
import { DocTags, lowerType } from "../types.ts";
import { serviceFor } from "./containers.ts";
import { AUTHENTICATABLE, DISPATCHED } from "./eloquent-types.ts";
import type { CallRule, Framework, Lowering } from "./framework.ts";

const SIGNED_IN = gathered("signed-in");
const ACTIONS = ["index", "store", "show", "update", "destroy"];

function callMember(node: SyntaxNode, owner: Lazy, key: string, scope: Scope): void {
  callIfDefined(node, () => member(owner(), key), scope);
}

function addFacadeTarget(node: SyntaxNode, body: Scope, lower: Lowering): void {
  const accessor = returnedBy(methodNamed(node, "getFacadeAccessor"));
  if (!accessor) return;
  namespaces.share(ALIASES, KEY_OF.class(body.owner.name), body.file).declare(() => body.owner.expression);
  const target = body.owner.member(FORWARDS, firstOf);
  target.assign(() => serviceFor(accessor, body, lower));
  for (const [type] of new DocTags(node, body).all("see")) target.assign(() => lowerType(type, body));
}

function shareSignedIn(node: SyntaxNode, body: Scope): void {
  const [base, contracts] = [node.child("base_clause")?.first, node.child("class_interface_clause")?.children];
  const isUser =
    (base && describedName(lowerName(base.text, "class", body)) === AUTHENTICATABLE) ||
    contracts?.some(({ text }) => /(^|\\)Authenticatable(Contract)?$/.test(text));
  if (isUser) namespaces.share(SIGNED_IN, "user", body.file).declare(() => instanceOf(body.owner.expression));
}

/** `Job::dispatch(…)` makes a job, and `dispatch($job)` is given one. */
const dispatch: CallRule = (call, scope, lower) => {
  const [name, [job]] = [call.field("name") ?? call, argumentsOf(call)];
  if (call.type === "scoped_call_expression") {
    const made = (): Expression => member(lower.owner(call, scope), DISPATCHED);
    for (const key of [PROTOCOL.construct, KEY_OF.function("handle")]) callMember(name, made, key, scope);
  }
  const isGiven = !isName(receiverOf(call)) || /(Bus|Dispatcher|Queue)$/.test(receiverOf(call)?.text ?? "");
  if (job && isGiven) callMember(name, () => lower.value(job, scope), KEY_OF.function("handle"), scope);
};

function isOfRouter(call: SyntaxNode): boolean {
  const receiver = receiverOf(call);
  if (!receiver) return false;
  return receiver.type.endsWith("call_expression")
    ? isOfRouter(receiver)
    : /(^|\\)Route$|^\$router$/.test(receiver.text);
}

/** The class that `Route::controller(…)->group(…)` gives the routes inside it. */
function controllerAround({ parent }: SyntaxNode): SyntaxNode | undefined {
  if (!parent) return undefined;
  const isGroup = parent.type === "member_call_expression" && nameOfCall(parent) === "group";
  for (let link = isGroup ? parent.first : undefined; link?.field("name"); link = link.first)
    if (nameOfCall(link) === "controller") return argumentsOf(link)[0];
  return controllerAround(parent);
}

/** An action such as `[A::class, "b"]` is a callable, as it is anywhere. */
const addRoute: CallRule = (call, scope, lower) => {
  const [, ...rest] = argumentsOf(call);
  const last = rest.at(-1);
  const action = entriesOf(last).find(([key]) => wordOf(key)?.text === "uses")?.[1] ?? last;
  if (!action || !isOfRouter(call)) return;
  if (isClassName(action)) return callMember(action, () => lower.value(action, scope), PROTOCOL.call, scope);
  const [text = "", type] = wordOf(action)?.text.split("@").reverse() ?? [];
  const places = type ? [`\\${type.replace(/^\\/, "")}`, `\\App\\Http\\Controllers\\${type}`] : [];
  const controller = (): Expression =>
    firstOf([...places.map((name) => lowerType(name, scope)), lower.value(controllerAround(call), scope), UNSEEN]);
  if (text) scope.call({ start: action.start, text }, true, () => methodOf(controller(), text));
};

/** The actions that a chain's `only` and `except` leave. */
function routed(actions: string[], call: SyntaxNode): string[] {
  const next = call.parent;
  if (next?.type !== "member_call_expression" || next.first !== call) return actions;
  const listed = argumentsOf(next).flatMap((value) => [value, ...entriesOf(value).map(([key]) => key)]);
  const isListed = (action: string): boolean => listed.some((node) => wordOf(node)?.text === action);
  const filter = nameOfCall(next);
  const isFilter = filter === "only" || filter === "except";
  return routed(isFilter ? actions.filter((action) => isListed(action) === (filter === "only")) : actions, next);
}

const addResource: CallRule = (call, scope, lower) => {
  const [, controller] = argumentsOf(call);
  if (!controller || !isOfRouter(call)) return;
  for (const action of routed(nameOfCall(call) === "resource" ? [...ACTIONS, "create", "edit"] : ACTIONS, call))
    callMember(controller, () => lower.value(controller, scope), KEY_OF.function(action), scope);
};

export const laravel: Framework = {
  onClass(node, body, lower): void {
    addFacadeTarget(node, body, lower);
    shareSignedIn(node, body);
  },
  calls: {
    "dispatch dispatch_sync dispatchSync dispatchNow dispatchIf dispatchUnless dispatchAfterResponse": dispatch,
    "get post put patch delete options any match": addRoute,
    "resource apiResource": addResource,
  },
  results: {
    user(call, scope, _lower, asDeclared): Expression | undefined {
      const receiver = receiverOf(call)?.text.slice(-40) ?? "";
      const name = receiver === "$this" ? (scope.enclosingClass?.owner.name ?? "") : receiver;
      const isOfGuard = /(auth|request|guard)(\([^()]*\))?$/i.test(name);
      return isOfGuard ? firstOf([asDeclared(), member(imported(SIGNED_IN), "user"), UNSEEN]) : undefined;
    },
  },
};
