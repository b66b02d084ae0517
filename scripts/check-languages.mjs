// Fails if a language's name or extension appears in source outside that language's folder.
import { existsSync, readFileSync } from "node:fs";
import { parseSync, Visitor } from "oxc-parser";
import { PROFILES } from "./profiles.mjs";
import { sourceFilesOf, workspaces } from "./workspaces.mjs";

/** The readers of public data sets, which are about one language by nature, and the list of languages. */
const EXEMPT = /^packages\/(evaluation\/src\/data-sets\/|languages\/src\/profiles\/all\.ts$)/;
/** A name this short is also a word or a variable, so it counts only as a whole string or as a title in a sentence. */
const SHORT = 2;

const anyOf = (words) => [...new Set(words)].map((word) => word.replace(/[+.]/g, "\\$&")).join("|");
const names = PROFILES.flatMap(({ name, family, title }) => [name, family, title]);
const endings = PROFILES.flatMap(({ extensions }) => extensions.map((extension) => extension.slice(1)));
const longNames = anyOf(names.filter((name) => name.length > SHORT || /\W/.test(name)));
const shortTitles = anyOf(PROFILES.map(({ title }) => title).filter((title) => title.length <= SHORT));

const NAME = new RegExp(`(?<![a-z])(?:${longNames})(?![a-z])`, "i");
const TITLE = new RegExp(`(?<=[a-z,] )(?:${shortTitles})(?![\\w:-])|\\b(?:${shortTitles})'s`);
/** Also as one choice of a pattern, as in `\.(?:rs|cs)`. */
const EXTENSION = new RegExp(`(?:\\.|\\\\\\.\\((?:\\?:)?(?:[^()|]*\\|)*)(?:${anyOf(endings)})(?![\\w(])`);
const WHOLE = new RegExp(
  `^(?:${anyOf([...names.map((name) => name.toLowerCase()), ...endings.filter((ending) => ending.length > 1)])})$`,
);
/** Vital's own files and libraries, as imports, workers and comments name them. */
const OWN_FILE = /^(?:\.\.?|@[\w-]+)\/[\w./-]*\.(?:tsx?|js)$|\bhighlight\.js\b|`[\w/.-]+\.(?:tsx?|mjs)`/g;

const inText = (text) =>
  [NAME, TITLE, EXTENSION].map((pattern) => pattern.exec(text.replace(OWN_FILE, ""))?.[0]).find(Boolean);
const inWords = (name) => NAME.exec(name.replace(/(?<=[a-z])(?=[A-Z](?!cript|harp))/g, " "))?.[0];

function faultsIn(file) {
  const source = readFileSync(file, "utf8");
  const { program, comments } = parseSync(file, source);
  const found = comments.map(({ start, value }) => [start, inText(value)]);
  new Visitor({
    Identifier: ({ start, name }) => found.push([start, inWords(name)]),
    JSXText: ({ start, value }) => found.push([start, inText(value)]),
    TemplateElement: ({ start, value }) => found.push([start, inText(value.raw)]),
    Literal({ start, value, regex }) {
      const text = regex?.pattern ?? value;
      if (typeof text === "string") found.push([start, inText(text) ?? WHOLE.exec(text)?.[0]]);
    },
  }).visit(program);
  return found
    .filter(([, word]) => word)
    .map(([start, word]) => `${file}:${source.slice(0, start).split("\n").length} names a language: ${word}`);
}

const isOfLanguage = (file) =>
  existsSync(file.replace(/^(packages\/languages\/src\/(?!profiles\/)[^/]+)\/.*|.*/, "$1/profile.ts"));

const faults = workspaces()
  .flatMap(sourceFilesOf)
  .filter((file) => !EXEMPT.test(file) && !isOfLanguage(file))
  .flatMap(faultsIn);
if (faults.length > 0) {
  console.error(`${[...new Set(faults)].join("\n")}\nMove it to the language's folder, and read it from its profile.`);
  process.exit(1);
}
