// A mixin's code runs in the classes that include it, so each of those tells the mixin of itself.
import { type Expression, imported, member, PROTOCOL, partsOf, record } from "@vital/model";
import { insideOf, type Namespaces } from "../projects/namespaces.ts";
import type { FileDraft } from "./file-draft.ts";
import type { Lazy } from "./variable.ts";

const GATHERED = insideOf("*");

/** With more, a call would have too many targets to be of use, and it is left unresolved. */
const MOST_GATHERED = 24;

/** A namespace to each of whose members many files may add. */
export const gathered = (what: string): string => GATHERED + what;

export const isGathered = (namespace = ""): boolean => namespace.startsWith(GATHERED);

export const allOrNone = (paths: readonly string[]): readonly string[] => (paths.length > MOST_GATHERED ? [] : paths);

const INCLUDERS = gathered("includers");
const INCLUDER = "<includer>";

interface Inclusion {
  /** The mixin's last name, since only the resolver knows the rest. */
  name: string;
  mixin: Lazy;
  includer: Lazy;
}

export function shareInclusion({ name, mixin, includer }: Inclusion, namespaces: Namespaces, file: FileDraft): void {
  namespaces.share(INCLUDERS, name, file).declare(() =>
    record([
      [PROTOCOL.partOf, mixin()],
      [INCLUDER, includer()],
    ]),
  );
}

export const includersOfMixin = (mixin: Expression, name: string): Expression =>
  member(partsOf(mixin, member(imported(INCLUDERS), name)), INCLUDER);
