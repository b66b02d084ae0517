import { EDGE_KINDS, type EdgeKind } from "@vital/model";

export const typeOf = (kind: EdgeKind): string => kind.toUpperCase();

/** For a pattern. Only known kinds pass, so no caller's text can reach a statement. */
export const typesOf = (kinds: readonly EdgeKind[]): string =>
  EDGE_KINDS.filter((kind) => kinds.includes(kind))
    .map(typeOf)
    .join("|");
