// What a call does: by a framework's rule, or else by the project's own function.
import { type CallFormula, isDistinctive, objectId, UNKNOWN } from "@vital/model";
import { lineageOf } from "../lineage.ts";
import { givenTo } from "./arguments.ts";
import { instanceItem, refined } from "./declared.ts";
import type { Effects } from "./effects.ts";
import {
  type Frame,
  framed,
  type Given,
  type Interpretation,
  type Item,
  isKnown,
  type Origin,
  UNSETTLED,
  unknown,
} from "./item.ts";
import {
  anyReceiverRule,
  type Described,
  exportRule,
  frameworksOf,
  isRouter,
  isUsedIn,
  methodRule,
  patternRule,
  recognised,
} from "./libraries.ts";
import { applyRule, enclosing, isHalfBuilt, type Occasion } from "./rule-call.ts";
import { definitionOf, type Wrappers } from "./wrappers.ts";

type Caller = Interpretation & { wrappers: Wrappers };

export function invoke(call: CallFormula, frame: Frame, effects: Effects | undefined, run: Caller): Item {
  const [{ callee }, { file }] = [call, frame];
  const index = callee[0] === "item" ? run.value(callee[2], frame) : undefined;
  if (callee[0] === "item" && index?.kind === "text" && /^\w+$/.test(index.text))
    return invoke({ ...call, callee: ["member", callee[1], index.text, UNKNOWN] }, frame, effects, run);
  const given = givenTo(call, frame, run);
  const receiver = callee[0] === "member" ? recognised(run.value(callee[1], frame), file) : undefined;
  const occasion: Occasion = { call, frame, given, receiver, effects };
  const result = (target?: Item): Item => unknownResult(call, occasion, target, run);

  const holder = receiver ?? (callee[0] === "name" && !callee[3] ? enclosing(occasion, run) : undefined);
  const ofHolder = holder && methodRule(holder, given.name, file);
  if (ofHolder)
    return applyRule(ofHolder, { ...occasion, receiver: holder }, run) ?? (holder.handle ? holder : result());

  const found =
    receiver && callee[0] === "member"
      ? run.member(receiver, callee[2], callee[3], frame, true)
      : run.value(callee, frame);
  // Without arguments, a call of a field reads it.
  const isRead = given.count === 0 && /^(text|record|list|instance)$/.test(found.kind) && !found.handle;
  if (isRead) return found;
  const origin = found.origin && (receiver ? asMethod(found.origin) : found.origin);
  const described = (origin && exportRule(origin)) ?? patternRule(given.name, file, found.target !== undefined);
  const count = effects?.list.length;
  // A library's function may be called by another name.
  const name = (found.origin?.isImported && found.origin.names.at(-1)) || given.name;
  const made = described && applyRule(described, { ...occasion, given: { ...given, name } }, run);
  if (made || effects?.list.length !== count || (described && !found.target)) return made ?? result();

  const target = recognised(found, file);
  const ofTarget = target.handle && methodRule(target, "()", file);
  if (ofTarget) return applyRule(ofTarget, { ...occasion, receiver: target }, run) ?? target;
  if (target.handle && !target.target && given.count === 0) return target;
  const ofAny = target.target ? undefined : anyReceiverRule(given.name, file);
  if (ofAny) return applyRule(ofAny, occasion, run) ?? (receiver?.handle ? receiver : result());

  if (effects) runEffects(target, { ...occasion, receiver: isHalfBuilt(holder) ? holder : receiver, effects }, run);
  // Nothing reads a site's value, and its choices would multiply the runs.
  if (effects && target.kind !== "class") return UNSETTLED;
  const own = target.kind === "class" ? construct(target, occasion, run) : returned(target, given, receiver, run);
  if (isKnown(own)) return isMadeAnew(own, target, given) ? withId(own, objectId(file, call.id)) : own;
  // A builder's other methods leave it as it is.
  if (receiver?.kind === "handle" && !target.target) return receiver;
  const typed = result(target);
  return receiver?.instance?.given && typed.instance?.of === receiver.instance.of ? receiver : typed;
}

/** Whether a function only makes a router, so that each call of it gives another. */
function isMadeAnew(value: Item, target: Item, given: Given): boolean {
  const { formula, frame } = (isRouter(value) && definitionOf(target, given)) || {};
  return (
    formula?.returns?.[0] === "call" && frame !== undefined && value.id === objectId(frame.file, formula.returns[1].id)
  );
}

const withId = (value: Item, id: string): Item => ({ ...value, id, handle: value.handle && { ...value.handle, id } });

/** A method of something unknown is not the global function of its name. */
const asMethod = (origin: Origin): Origin =>
  origin.isImported || origin.names.length > 1 ? origin : { ...origin, names: ["", ...origin.names] };

/** A declared type spares working out the arguments. An interface may stand for a router. */
function mayTakeRouter({ object, name }: Item, { frame, receiver }: Occasion): boolean {
  if (!frame.file.rules.hasTypedParameters || !name || !object || (receiver && isRouter(receiver))) return true;
  return (object.parameters() as Item[]).some((type) => isRouter(type) || type.object?.kind === "interface");
}

function runEffects(target: Item, occasion: Occasion & { effects: Effects }, run: Caller): void {
  const definition = definitionOf(target, occasion.given);
  if (definition && occasion.call.mayPassRouter && mayTakeRouter(target, occasion))
    run.wrappers.passRouters(definition, occasion);
  if (definition && run.wrappers.call(definition, occasion)) return;
  const { effects, frame } = occasion;
  const count = effects.list.length;
  // A caller may give the client itself.
  if (target.isOpen && (!occasion.receiver || occasion.call.isDescribed)) effects.mayAct = true;
  for (const framework of frameworksOf(frame.file)) {
    if (framework.otherwise && isUsedIn(frame.file, framework) && effects.list.length === count)
      effects.mayAct = applyRule([framework, framework.otherwise], occasion, run) !== undefined || effects.mayAct;
  }
}

export function returned(target: Item, given: Given, receiver: Item | undefined, run: Interpretation): Item {
  const { id = "", formula, frame } = (target.kind === "function" && definitionOf(target, given)) || {};
  if (!formula?.returns || !frame) return UNSETTLED;
  const isOwn = receiver?.kind !== "module" && receiver?.kind !== "record";
  const value = run.value(formula.returns, framed(frame, id, given, (isOwn && receiver) || frame.receiver));
  // A function that makes a handler is a better name for it than the function around the literal.
  return value.kind === "function" && (!value.name || value.object?.id.startsWith(`${id}.`))
    ? { ...value, items: given.values, handler: () => wrapped(given, run) ?? value.handler() }
    : value;
}

/** A subclass of a library's class is made as that is. */
function construct(type: Item, occasion: Occasion, run: Interpretation): Item {
  const [of] = type.target?.declared ?? [];
  if (!of) return UNSETTLED;
  // A conversion to a defined type leaves the value as it is.
  if (of.declaration.kind === "type" && of.file.rules.convertsByCall) return occasion.given.value(0) ?? UNSETTLED;
  const made = instanceItem(of, occasion.given, objectId(occasion.frame.file, occasion.call.id), run);
  const [rule] = lineageOf(of, run.types).outside.flatMap(({ name, library }): Described[] => {
    const libraries = library && library !== name ? [library] : [];
    const found = exportRule({
      libraries,
      names: [name],
      isImported: !isDistinctive(name) && libraries.length > 0,
      file: of.file,
    });
    return found ? [found] : [];
  });
  const { handle, framework } = (rule && applyRule(rule, occasion, run)) ?? made;
  return { ...made, handle, framework };
}

/** The last function among a wrapper's arguments. Constants may wrap each other in a circle. */
const wrapped = (given: Given, run: Interpretation): ReturnType<Item["handler"]> =>
  given
    .values()
    .filter(({ kind, object }) => kind === "function" || kind === "unknown" || object?.kind === "type")
    .map((value) => run.nested(value.handler, undefined))
    .findLast(Boolean);

/** Its named arguments may be the fields of a struct, and a function among the others may be what it wraps. */
function unknownResult(
  call: CallFormula,
  { given, frame }: Occasion,
  target: Item | undefined,
  run: Interpretation,
): Item {
  const base = unknown(given.name, objectId(frame.file, call.id));
  const own: Item = {
    ...base,
    member: (name) => given.value(name) ?? (call.named && call.values.length === 0 ? undefined : base.member(name)),
    items: given.values,
    entries: given.named,
    handler: () => wrapped(given, run) ?? (target?.kind === "function" ? target.object : undefined),
    ...(call.named && call.values.length === 0 && { kind: "record" }),
  };
  const typed = run.named(call.result, given.name, frame);
  return refined(
    own,
    typed.kind === "instance" || typed.kind === "handle" ? typed : { ...UNSETTLED, type: typed.type },
  );
}
