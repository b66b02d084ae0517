// A repo's examples, fixtures and templates often take the name of a real package.

const SAMPLE_FOLDER =
  /^[_.]*(?:[a-z\d]+[-_])?(example|sample|demo|fixture|template|boilerplate|starter|playground|benchmark|testdata|mock|stub|test|spec|e2e)(?:e?s|[-_](?:data|apps?|cases|projects|packages))?_*$/i;

/** Whether a project lies among such things. One whose name says so too, as `test-helpers` in `test/helpers`, is what it claims to be. */
export function isSample(root: string, name = ""): boolean {
  const words = name
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .map((word) => word.replace(/s$/, ""));
  return root.split("/").some((folder) => {
    const kind = SAMPLE_FOLDER.exec(folder)?.[1]?.toLowerCase();
    return kind !== undefined && !words.includes(kind);
  });
}
