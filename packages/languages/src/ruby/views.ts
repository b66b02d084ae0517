// A view is read as Ruby: all but its code is blanked, so that every offset stays.
import type { Walk } from "../facts/extractor.ts";
import { blanked } from "../syntax/rewrite.ts";

const TEXT_OR_TAG = /(<%(?![%#])[-=]{0,2})([\s\S]*?)(-?%>|$)|<%#[\s\S]*?(?:%>|$)|<%%|[^<]+|</g;
const DECLARED_LOCALS = /<%#\s*locals:\s*\(([^%]*)\)/;

/** A tag ends its line, in case it ends with a comment. */
const codeOf = (text: string): string =>
  text.replace(TEXT_OR_TAG, (all, opening?: string, code = "", closing = "") =>
    opening ? blanked(opening) + code + "\n".repeat(closing.length) : blanked(all),
  );

export const walkView: Walk = (text, parse, scope) => {
  const { root, errors } = parse(codeOf(text));
  // A partial is given a variable of its own name, and may declare its others.
  const own = /(?:^|\/)_(\w+)\.[^/]*$/.exec(scope.file.path)?.[1];
  const declared = DECLARED_LOCALS.exec(text)?.[1]?.match(/\b\w+(?=:(?!:))/g) ?? [];
  for (const name of own ? [own, ...declared] : declared) scope.bind(name);
  scope.visit(root);
  return errors.length === 0;
};
