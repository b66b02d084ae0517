import { type Expression, functionOf, UNKNOWN } from "@vital/model";
import { K, T, U, V } from "../../facts/built-ins.ts";
import { extensionKey, methodKey } from "../../facts/names.ts";

export const extension = (receiver: Expression, parameters: Expression[], returns: Expression = UNKNOWN): Expression =>
  functionOf({
    receiver,
    parameters,
    optional: parameters.length,
    typeParameters: [T, U, K, V],
    endsWithCallback: true,
    returns,
  });

export const withReceiver = (receiver: Expression, returns: Expression = UNKNOWN): Expression =>
  functionOf({ receiver, parameters: [], returns });

/** The keys of these extensions. */
export const extensions = (names: string, keyOf = methodKey): string =>
  names
    .split(" ")
    .map((name) => extensionKey(keyOf(name)))
    .join(" ");
