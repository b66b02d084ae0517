// Facades, jobs and the user who is signed in.
import { type Expression, firstOf, imported, instanceOf, member, PROTOCOL, UNSEEN } from "@vital/model";
import { gathered } from "../../facts/includers.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { FORWARDS } from "../built-ins.ts";
import { callIfDefined } from "../look-ups.ts";
import { ALIASES, describedName, KEY_OF, lowerName } from "../names.ts";
import { namespaces } from "../namespaces.ts";
import { argumentsOf, isName, methodNamed, receiverOf, returnedBy } from "../syntax.ts";
import { DocTags, lowerType } from "../types.ts";
import { serviceFor } from "./containers.ts";
import { AUTHENTICATABLE, DISPATCHED } from "./eloquent-types.ts";
import type { CallRule, Framework, Lowering } from "./framework.ts";

const SIGNED_IN = gathered("signed-in");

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

export const laravel: Framework = {
  onClass(node, body, lower): void {
    addFacadeTarget(node, body, lower);
    shareSignedIn(node, body);
  },
  calls: {
    "dispatch dispatch_sync dispatchSync dispatchNow dispatchIf dispatchUnless dispatchAfterResponse": dispatch,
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
