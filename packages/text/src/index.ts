export { decode, decodeFile } from "./decode.ts";
export { codeLinesOf, lineOwners, linesIn, outermostFirst, splitLines, textOf, toLf, toRanges } from "./lines.ts";
export { type Heading, headingsIn, slugOf } from "./markdown.ts";
export { namesSecret } from "./secrets/key-names.ts";
export { isRedacted, REDACTED, redactFile, redactRemark } from "./secrets/redact.ts";
export { hasSecretName, holdsCredentials } from "./secrets/secret-files.ts";
export type { Form, Languages, Literals } from "./secrets/source/literals.ts";
export {
  DamagedText,
  damagedPaths,
  describeDamage,
  findDamagedTexts,
  type StoredText,
  textsForReader,
  textsForWriter,
} from "./stored-text.ts";
export { labelOf, replaceBrackets, someOf, squeezed } from "./strings.ts";
export { extensionOf, type Syntax, syntaxOfPath } from "./syntax.ts";
export { isWord, termBagOf, termsOf, tokensOf, wordsByTerm } from "./terms.ts";
export { percentDecoded, schemeOf, withoutCredentials } from "./urls.ts";
export { type Vocabularies, type Vocabulary, vocabulariesOf } from "./vocabulary.ts";
