// Each forge's rules, from a file on disk to the owners of any path.
import { ALL_REPOS } from "@vital/model";
import { codeOwnersOf, Lookup } from "@vital/provenance";
import { storeOf, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

async function ownersBy(files, paths, remote) {
  const inRepo = Object.entries({ "a.txt": "a", ...files }).map(([path, text]) => [`r/${path}`, text]);
  const { options, git, vital } = workspace(Object.fromEntries(inRepo));
  if (remote) {
    git("r", "init", "-q");
    git("r", "remote", "add", "origin", `https://${remote}/t/r`);
  }
  await vital.index({ sources: ["r"], exclude: ["CODEOWNERS"] });
  return storeOf(options).read(ALL_REPOS, async (snapshot) => {
    const ownersOf = await codeOwnersOf([{ repo: "r", path: "" }], new Lookup(snapshot));
    return paths.map((path) => ownersOf({ repo: "r", path })).map((own) => own.ownersUnknown ?? own.owners.join(" "));
  });
}

async function expectOwners(files, expected) {
  const paths = Object.keys(expected);
  const found = await ownersBy(files, paths);
  expect(Object.fromEntries(paths.map((path, at) => [path, found[at]]))).toEqual(expected);
}

test("GitHub's patterns", async () => {
  const text = String.raw`
    *                @all
    /*               @top
    *.js             @js ann@example.com #@nobody
    /build/logs/     @build
    docs/*           @docs
    apps/            @org/apps @Org/Apps
    **/tmp           @tmp
    /apps/free
    /lib/**          @lib
    /lib/**/x?.c     @c
    src/kit-*        @kit
    /my\ files/      @spaces
    /c#/             @sharp
    /web/\[id\]/     @id
    /web/[slug]/     @invalid
    /web/***         @invalid
    !/web/a          @invalid
    \#notes          @invalid
    /web/b           @invalid nobody
    /web/c           @invalid, @too
    /web/d           @invalid/sub/group`;
  await expectOwners(
    { ".github/CODEOWNERS": text },
    {
      ".env": "@top",
      "x/y.js": "@js ann@example.com",
      "x/y.JS": "@all",
      "build/logs/a/b": "@build",
      "build/logs": "@all",
      "x/build/logs/a": "@all",
      "docs/a.js": "@docs",
      "docs/deep/a.md": "@all",
      "x/docs/a.md": "@all",
      "x/apps/y/z": "@org/apps",
      "apps/free/z": "",
      "apps/freer/z": "@org/apps",
      "tmp/a/b": "@tmp",
      "x/tmp": "@tmp",
      lib: "@top",
      "lib/a/b": "@lib",
      "lib/x😀.c": "@c",
      "lib/a/b/x1.c": "@c",
      "lib/x.c": "@lib",
      "src/kit-a/b/c": "@kit",
      "my files/a": "@spaces",
      "c#/a": "@sharp",
      "web/[id]/a": "@id",
      "x/#notes": "@all",
      ...Object.fromEntries(["[slug]/a", "s/a", "a", "b", "c", "d"].map((path) => [`web/${path}`, "@all"])),
    },
  );
});

test("GitLab's patterns", async () => {
  const text = String.raw`
    *                  @all
    internal/READ.md   @relative
    /docs              @file
    lib/               @lib
    /flat/**           @flat
    /db/**/index.*     @db
    /v[1-3x]/[!_]*     @range
    \#notes            @hash
    /my\ files/        @spaces
    /mixed             @group/sub/team, nobody ann@example.com @@Maintainers @@guest
    /remark            @one # or @two, see https://ann:hunter2@example.com/@three
    /free`;
  await expectOwners(
    { ".gitlab/CODEOWNERS": text },
    {
      "x/.env": "@all",
      "x/internal/READ.md": "@relative",
      docs: "@file",
      "docs/a": "@all",
      "x/lib/y/z": "@lib",
      "flat/a": "@flat",
      "flat/a/b": "@all",
      "db/index.md": "@db",
      "db/a/b/index.md": "@db",
      "v2/a": "@range",
      "v4/a": "@all",
      "vx/_a": "@all",
      "x/#notes": "@hash",
      "my files/a": "@spaces",
      mixed: "@group/sub/team ann@example.com @@maintainer",
      remark: "@one @two",
      free: "",
    },
  );
});

test("each of GitLab's sections has its say", async () => {
  const text = `
    * @all
    !*.lock
    [Docs][2] @writers @all
    *.md
    /api/*.md @api
    ^[Ruby code] @ruby
    *.rb
    !/config/
    /config/routes.rb @late
    [unclosed @invalid
    *.rake
    [DOCS]
    /api/old.md @archive
    /api/free.md`;
  await expectOwners(
    { CODEOWNERS: text },
    {
      "a.md": "@all @writers",
      "api/a.md": "@all @api",
      "api/old.md": "@all @archive",
      "api/free.md": "@all",
      "a.rb": "@all @ruby",
      "a.rake": "@all @ruby",
      "config/routes.rb": "@all",
      "a.lock": "",
    },
  );
});

/** `/src` is a folder to GitHub, and only a file to GitLab. */
const at = (...folders) =>
  Object.fromEntries(
    folders.map((own) => [`${own}/CODEOWNERS`, `* @gitlab-${own}x\n/src @github-${own}x`.replace(/-\./g, "-")]),
  );

test.each([
  ["github.com", at(".github", ".", "docs", ".gitlab"), "@github-githubx"],
  ["github.com", at(".", "docs", ".gitlab"), "@github-x"],
  ["github.com", at(".gitlab"), "@gitlab-gitlabx"],
  ["gitlab.com", at(".github", ".", "docs", ".gitlab"), "@gitlab-x"],
  ["gitlab.example.com", at(".github", "docs", ".gitlab"), "@gitlab-docsx"],
  ["codeberg.org", at(".github"), "@github-githubx"],
  ["codeberg.org", at(".", ".github"), /^CODEOWNERS was not read: .*Gitea/],
  ["bitbucket.org", at("."), /Bitbucket/],
  [undefined, at("docs"), "@github-docsx"],
  [undefined, at(".", ".gitlab"), "@gitlab-x"],
  [undefined, at(".bitbucket"), /Bitbucket/],
  [undefined, at("src"), /^$/],
  [undefined, { CODEOWNERS: "* @@developer\n/src @ann" }, "@@developer"],
  [undefined, { CODEOWNERS: ".*\\\\.go @ann\nsrc @bob" }, /Gitea/],
  [undefined, { CODEOWNERS: "* @ann\n/.* @bob" }, "@ann"],
  [undefined, { CODEOWNERS: "* @ann\nsrc/ @@reviewers" }, /Bitbucket/],
  [undefined, { CODEOWNERS: Buffer.from("\uFEFF* @ann \r\n/x @bob\r\n") }, "@ann"],
  [undefined, { CODEOWNERS: Buffer.from("\uFEFF* @ann\r\n", "utf16le") }, "@ann"],
  [undefined, { CODEOWNERS: `* @ann\n${"#".repeat(3 * 2 ** 20)}`, ...at("docs") }, /is over 3 MiB$/],
])("which file counts, and how: %# on %s", async (remote, files, expected) => {
  const [owners] = await ownersBy(files, ["src/a.go"], remote);
  expect(owners).toEqual(typeof expected === "string" ? expected : expect.stringMatching(expected));
});

test("patterns that would make a regular expression backtrack without end are matched", async () => {
  const text = `* @all\n${"*a".repeat(60)}*b @name\n${"**/a/".repeat(60)}b @path`;
  const paths = ["a".repeat(250), `${"a".repeat(250)}b`, `${"a/".repeat(250)}c`, `${"a/".repeat(250)}b`];
  expect(await ownersBy({ CODEOWNERS: text }, paths)).toEqual(["@all", "@name", "@all", "@path"]);
});

test("matching gives up on very many wildcards and files, and says so", async () => {
  const text = Array.from({ length: 100 }, (_, n) => `*b${"?".repeat(2000 + n)} @ann`).join("\n");
  const paths = Array.from({ length: 40 }, (_, n) => `${"a".repeat(200)}${n}b`);
  const found = await ownersBy({ CODEOWNERS: text }, paths);
  expect([found[0], found.at(-1)]).toEqual(["", expect.stringContaining("too many wildcards")]);
});
