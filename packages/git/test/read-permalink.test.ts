import { permalink } from "@vital/git/forges";
import { readPermalink } from "@vital/git/permalinks";
import fc from "fast-check";
import { expect, test } from "vitest";

const HASH = "0123456789abcdef0123456789abcdef01234567";
const forges = { "code.test": "forgejo", "bb.test": "bitbucket", "tfs.test": "azure-devops" };
const REMOTES = {
  hub: "https://github.com/t/app",
  enterprise: "https://github.example.com/t/app",
  lab: "https://altssh.gitlab.com/t/sub/app",
  cloud: "https://bitbucket.org/t/app",
  center: "https://bb.test/x/scm/t/app",
  personal: "https://bb.test/~ann/app",
  berg: "https://codeberg.org/t/app",
  forgejo: "http://code.test:3000/git/t/app",
  azure: "https://ssh.dev.azure.com/v3/o/My%20Project/app",
  short: "https://o.visualstudio.com/DefaultCollection/_git/solo",
  server: "https://tfs.test/tfs/c/p/_git/app",
};
const repoAt = (name, remote, prefix = "") => ({ name, remote, prefix, commit: HASH, forges });
const LINKED = Object.entries(REMOTES).map(([name, remote]) => repoAt(name, remote));
const REPOS = [...LINKED, repoAt("unknown", "https://git.example.com/t/app"), repoAt("folder", null)];

function read(text, repos = REPOS) {
  const { places, lines } = readPermalink(text, repos);
  const spelled = places.map(({ repo, revisionKind, revision, path }) =>
    [repo.name, revisionKind, revision ?? "(default)", path].filter(Boolean).join(" "),
  );
  return spelled.join(" | ") + (lines ? ` ${lines.join("-")}` : "");
}

test("reading a link that Vital wrote gives back what it was written from", () => {
  const word = fc.constantFrom("blob", "src", "-", "commit", "refs", "heads", "_git", "a.md", "%41", "a+b &amp; c");
  const part = fc.oneof(word, fc.string({ unit: "grapheme", minLength: 1 }), fc.string({ minLength: 1 }));
  const parts = fc.array(
    part.filter((name) => !/\/|^\.\.?$/.test(name)),
    { maxLength: 3 },
  );
  const range = fc.tuple(fc.integer({ min: 1, max: 9999 }), fc.nat(50)).map(([start, more]) => [start, start + more]);
  fc.assert(
    fc.property(
      fc.constantFrom(...LINKED),
      parts,
      parts,
      fc.option(range, { nil: undefined }),
      (at, above, below, lines) => {
        const repo = { ...at, prefix: above.map((name) => `${name}/`).join("") };
        const path = [...below, "a.py"].join("/");
        const link = readPermalink(permalink(repo, path, lines), [repo, ...REPOS.filter((other) => other !== at)]);
        expect(link.places).toMatchObject([{ repo, revision: HASH, path }]);
        expect(link.lines).toEqual(lines);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

const HUB = "https://github.com/t/app";
const LAB = "https://gitlab.com/t/sub/app";
const CENTER = "https://bb.test/x/projects/T/repos/app";
const AZURE = "https://dev.azure.com/o/My%20Project/_git/app?path=%2Fs%2Fa.py";

test.each([
  [`${HUB}/blob/v1.0/a.py#L10`, "hub v1.0 a.py 10-10"],
  [`${HUB}/blob/0123abc/a.py#L10C5-L12C8`, "hub 0123abc a.py 10-12"],
  [`${HUB}/blame/main/a.md?plain=1#L12-L10`, "hub main a.md 10-12"],
  [`${HUB}/blob/main/a.md#l10n-notes`, "hub main a.md"],
  [`${HUB}/blob/HEAD/s/a.py#L0`, "hub (default) s/a.py"],
  [`${HUB}/blob/main/s/t/a.py`, "hub main s/t/a.py | hub main/s t/a.py | hub main/s/t a.py"],
  [`${HUB}/blob/release/2.x/a.py`, "hub release/2.x a.py | hub release 2.x/a.py"],
  [`${HUB}/blob/main/.github/a.py`, "hub main .github/a.py"],
  [`${HUB}/blob/ann%2Fwork/s/a.py`, "hub ann/work s/a.py"],
  [`${HUB}/blob/v1%2B2/caf%C3%A9%20+1.py`, "hub v1+2 café +1.py"],
  [`${HUB}/blob/v1/100%.py`, "hub v1 100%.py"],
  ["HTTP://WWW.GitHub.com/T/App/blob/Main/A.py#L3", "hub Main A.py 3-3"],
  ["github.com/t/app/blob/main/a.py#L3", "hub main a.py 3-3"],
  ["https://github.dev/t/app/blob/main/a.py#L3", "hub main a.py 3-3"],
  ["https://raw.githubusercontent.com/t/app/refs/tags/v1/a.py?token=x", "hub tag v1 a.py"],
  [` <${HUB}/blob/main/a.py#L3>.\r\n`, "hub main a.py 3-3"],
  [`<${HUB}/blob/main/a.py#L3|here>`, "hub main a.py 3-3"],
  [`[a.py](${HUB}/blob/main/a(1).py),`, "hub main a(1).py"],
  [`"${HUB}/blob/main/a.py."`, "hub main a.py"],
  [`${LAB}/-/blob/main/a.py?ref_type=heads#L3-5`, "lab branch main a.py 3-5"],
  [`${LAB}/-/raw/v1/a.py?ref_type=tags&inline=false`, "lab tag v1 a.py"],
  [`${LAB}/blob/v1/a.py#L3`, "lab v1 a.py 3-3"],
  ["https://bitbucket.org/t/app/src/main/a.py#lines-3,7:9", "cloud main a.py 3-9"],
  [`https://bitbucket.org/t/app/annotate/${HASH}/s/a2.py?at=x%2Fy#a2.py-3`, `cloud ${HASH} s/a2.py 3-3`],
  [`${CENTER}/browse/s/a.py#3`, "center (default) s/a.py 3-3"],
  [`${CENTER}/browse/s/a.py?at=refs%2Ftags%2Fv%2F1#3-4,9`, "center tag v/1 s/a.py 3-9"],
  [`${CENTER}/browse/a.py?until=0123abc&at=refs/heads/main`, "center 0123abc a.py"],
  ["https://codeberg.org/t/app/src/branch/x/y/a.py#L3", "berg branch x y/a.py | berg branch x/y a.py 3-3"],
  ["https://codeberg.org/t/app/blame/commit/0123abc/s/a.py", "berg commit 0123abc s/a.py"],
  ["https://codeberg.org/t/app/raw/tag/v1/a.py", "berg tag v1 a.py"],
  ["https://codeberg.org/t/app/src/main/a.py", "berg main a.py"],
  [AZURE, "azure (default) s/a.py"],
  [`${AZURE}&version=GBx/y&line=3&lineEnd=4&lineStartColumn=5&lineEndColumn=9`, "azure branch x/y s/a.py 3-4"],
  [`${AZURE}&amp;version=GTv1&amp;line=3`, "azure tag v1 s/a.py 3-3"],
  ["https://o.visualstudio.com/My Project/_git/app?path=a.py", "azure (default) a.py"],
  ["https://dev.azure.com/o/solo/_git/solo?path=/a.py", "short (default) a.py"],
  ["https://git.example.com/t/app/-/blob/main/a.py", "unknown main a.py"],
  ["https://git.example.com:3000/t/app/src/tag/v1/a.py", "unknown tag v1 a.py"],
  ["https://git.example.com/projects/T/repos/app/browse/a.py#3", "unknown (default) a.py 3-3"],
])("%s", (text, expected) => {
  expect(read(text)).toBe(expected);
});

test("of the folders of one remote, those that hold the file fit, the innermost first", () => {
  const repos = [repoAt("services", HUB, "s/"), repoAt("web", HUB, "s/web/"), repoAt("webhooks", HUB, "s/webhooks/")];
  expect(read(`${HUB}/blob/${HASH}/s/web/a.py`, repos)).toBe(`web ${HASH} a.py | services ${HASH} web/a.py`);
  expect(read(`${HUB}/blob/x/y/s/a.py`, repos)).toBe("services x/y a.py");
  expect(readPermalink(`${HUB}/blob/main/docs/a.py`, repos)).toEqual({ remote: HUB, repos, places: [] });
});

test.each([
  ["https://github.com/t/app2", "/blob/main/a.py"],
  ["https://github.com/fork/app", "/blob/main/a.py"],
  [`${LAB}/blob`, "/-/blob/main/a.py"],
  ["https://code.test/t/other", "/src/branch/main/a.py"],
  ["https://elsewhere.test/t/app", "/-/blob/main/a.py"],
  ["https://elsewhere.test/t/app", "/blob/main/a.py#L3"],
])("%s is not indexed", (remote, rest) => {
  expect(readPermalink(remote + rest, REPOS)).toMatchObject({ remote, repos: [], places: [] });
});

test.each([
  "https://api.example.com/v1/files/blob/7/raw",
  "https://api.github.com/repos/t/raw/x/y",
  "github.com/t/app/blob/s3/a.go",
  "src/a.py:3",
  HUB,
  `${HUB}/pull/7/files`,
  `${HUB}/blob/main`,
  `${HUB}/blob/main/..%2F..%2Fsecret`,
  `${HUB}/blob/main/a.py\nTraceback`,
  `${HUB}/blob/${"a/".repeat(5000)}a.py`,
  "https://dev.azure.com/o/My%20Project/_git/app",
])("text %# is no link to a file", (text) => {
  expect(readPermalink(text, REPOS)).toBeUndefined();
});
