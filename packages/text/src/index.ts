export { replaceBrackets } from "./brackets.ts";
export { codeLinesOf, labelOf } from "./code-lines.ts";
export { decode } from "./decode.ts";
export { fencedIn } from "./fences.ts";
export { lineOwners, linesIn, outermostFirst, splitLines, squeezed, textOf, toLf, toRanges } from "./lines.ts";
export { namesSecret } from "./secrets/key-names.ts";
export { isRedacted, REDACTED, redacted, redactedRemark } from "./secrets/redact.ts";
export { hasSecretName, holdsCredentials } from "./secrets/secret-files.ts";
export type { Literals } from "./secrets/source/dialects.ts";
export { slugOf } from "./slug.ts";
export {
  DamagedText,
  damagedPaths,
  describeDamage,
  findDamagedTexts,
  type StoredText,
  textsForReader,
  textsForWriter,
} from "./stored-text.ts";
export { extensionOf, type Syntax, syntaxOf } from "./syntax.ts";
export { isWord, termBagOf, termsOf, tokensOf, wordsByTerm } from "./terms.ts";
export { percentDecoded, schemeOf, withoutCredentials } from "./urls.ts";
export { type Vocabularies, type Vocabulary, vocabulariesOf } from "./vocabulary.ts";
export { someOf } from "./wording.ts";
