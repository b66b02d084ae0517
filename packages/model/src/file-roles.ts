import { remembering } from "./collections.ts";
import type { FileRef } from "./graph.ts";

const C_FAMILY = /\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|inl|[it]pp)$/;
const RUBY = /\.(?:rb|rake|gemspec|ru)$|(?:^|\/)(?:Rake|Gem)file$/;
const PHP = /\.(?:php|phtml)$/;
const KOTLIN = /\.kts?$/;

const TEST =
  /(^|\/)(tests?|testing|testdata|__tests__|specs?|e2e|fixtures?)\/|(^|\/)(test_[^/]*|conftest\.py|tests\.py)$|[._](test|spec)\.\w+$/;
const ASIDE = /(^|\/)(docs?|examples?|samples?|demos?|(\w+_)?bench\w*|scripts?|_?vendor|third_party)\/|\.d\.ts$/;

/** What marks a test in one language alone. */
const OWN_TESTS: [language: RegExp, test: RegExp][] = [
  [/\.rs$/, /(^|[/_])tests?\.rs$/],
  [/\.cs$/, /(Tests|(^|[/.])(Test|Specs))\/|Tests\.cs$/],
  [C_FAMILY, /(^|\/)(Tests?|unit_?tests?)\/|(^|\/)test(-|util|_?helper)[^/]*$|(^|[/_-])(unit)?tests?\.|[a-z]Tests?\./],
  [RUBY, /(^|\/)features\/(step_definitions|support)\//],
  // Not `FooTest.php`, which Twig's own code is full of.
  [PHP, /(^|\/)Tests\//],
  [KOTLIN, /(^|\/)src\/(\w+Test|test[A-Z]\w*)\//],
];

/** Below a Gradle source set, folders are packages, and `specs` is a name like any other. */
const MAIN_SOURCE_SET = /(^|\/)src\/(main|\w+Main)\/.*/s;

const REMEMBERED_PATHS = 5000;

const isTestPath = remembering(REMEMBERED_PATHS, (path: string): boolean => {
  const telling = KOTLIN.test(path) ? path.replace(MAIN_SOURCE_SET, "$1") : path;
  return TEST.test(telling) || OWN_TESTS.some(([language, test]) => language.test(path) && test.test(telling));
});

export const isTest = ({ path }: Pick<FileRef, "path">): boolean => isTestPath(path);

/** Neither the product's own code nor its tests. */
export const isAside = ({ path }: FileRef): boolean => ASIDE.test(path);

/** Languages that can call each other. */
const LANGUAGE_FAMILIES = {
  python: /\.py[iw]?$/,
  javascript: /\.[cm]?[jt]sx?$/,
  jvm: /\.(?:java|kts?)$/,
  go: /\.go$/,
  rust: /\.rs$/,
  dotnet: /\.cs$/,
  c: C_FAMILY,
  ruby: RUBY,
  php: PHP,
};

export type LanguageFamily = keyof typeof LANGUAGE_FAMILIES;

const FAMILIES = Object.keys(LANGUAGE_FAMILIES) as LanguageFamily[];

export const familyOf = (path: string): LanguageFamily | undefined =>
  FAMILIES.find((family) => LANGUAGE_FAMILIES[family].test(path));

/** False only if two files are known to be in languages that cannot call each other. */
export function mayCall(caller: string, callee: string): boolean {
  const [a, b] = [caller, callee].map(familyOf);
  return !a || !b || a === b;
}

const WITH_NAMESPACES = [/\.(?:rs|cs)$/, C_FAMILY, RUBY, PHP, KOTLIN];

/** Whether a name in this file is qualified by what the file declares, which its path need not say. */
export const hasNamespaces = (path: string): boolean => WITH_NAMESPACES.some((language) => language.test(path));
