import { existsSync } from "node:fs";
import { join } from "node:path";
import { remoteOf } from "@vital/git";
import { commitLink, permalink } from "@vital/git/forges";
import { workspace } from "@vital/testing/workspace";
import { expect, test, vi } from "vitest";

const repoAt = (remote, forges) => ({ remote, commit: "C", prefix: "", forges });
const linkTo = (path, remote, forges) => permalink(repoAt(remote, forges), path, [3, 4]);
const AZURE = "?path=/a.py&version=GCC&line=3&lineEnd=5&lineStartColumn=1&lineEndColumn=1&_a=contents";

test.each([
  ["https://ssh.github.com/t/app", "https://github.com/t/app", "/blob/C/a.py#L3-L4", "/commit/C"],
  ["https://www.github.com/t/app", "https://github.com/t/app", "/blob/C/a.py#L3-L4", "/commit/C"],
  ["https://github.example.com/t/app", "https://github.example.com/t/app", "/blob/C/a.py#L3-L4", "/commit/C"],
  ["https://altssh.gitlab.com/t/app", "https://gitlab.com/t/app", "/-/blob/C/a.py#L3-4", "/-/commit/C"],
  ["https://ssh.gitlab.example.org/t/app", "https://gitlab.example.org/t/app", "/-/blob/C/a.py#L3-4", "/-/commit/C"],
  ["https://altssh.bitbucket.org/t/app", "https://bitbucket.org/t/app", "/src/C/a.py#lines-3:4", "/commits/C"],
  ["https://codeberg.org/t/app", "https://codeberg.org/t/app", "/src/commit/C/a.py#L3-L4", "/commit/C"],
  ["https://dev.azure.com/o/p/_git/app", "https://dev.azure.com/o/p/_git/app", AZURE, "/commit/C"],
  ["https://ssh.dev.azure.com/v3/o/p/app", "https://dev.azure.com/o/p/_git/app", AZURE, "/commit/C"],
  ["https://vs-ssh.visualstudio.com/v3/o/p/app", "https://dev.azure.com/o/p/_git/app", AZURE, "/commit/C"],
  ["http://code.test:3000/t/app", "http://code.test:3000/t/app", "/src/commit/C/a.py#L3-L4", "/commit/C"],
  ["https://ssh.code.test/t/app", "https://code.test/t/app", "/src/commit/C/a.py#L3-L4", "/commit/C"],
  ["https://bb.test/x/scm/t/app", "https://bb.test/x/projects/T/repos/app", "/browse/a.py?at=C#3-4", "/commits/C"],
  ["https://bb.test/~ann/app", "https://bb.test/users/ann/repos/app", "/browse/a.py?at=C#3-4", "/commits/C"],
])("the links of the stored remote %s", (remote, home, lines, commit) => {
  const forges = { "Code.test": "forgejo", "bb.test": "bitbucket" };
  expect(linkTo("a.py", remote, forges)).toBe(home + lines);
  expect(commitLink(repoAt(remote, forges), "C")).toBe(home + commit);
});

test.each([
  "https://github-work/t/app",
  "https://github.com-work/t/app",
  "https://github.com.work/t/app",
  "https://github.work/t/app",
  "https://work.github.com/t/app",
  "https://gist.github.com/1234",
  "https://github.com/t/app.wiki",
  "https://gitlab-ssh.example.com/t/app",
  "https://vs-ssh.visualstudio.com/p/_ssh/app",
  "https://git.example.com/t/app",
])("%s has no links", (remote) => {
  expect([linkTo("a.py", remote), commitLink(repoAt(remote), "C")]).toEqual([null, null]);
});

test.each([
  ["github.com", "README.md", "/blob/C/README.md?plain=1#L3-L4"],
  ["github.com", "a.RST", "/blob/C/a.RST?plain=1#L3-L4"],
  ["gitlab.com", "a.adoc", "/-/blob/C/a.adoc?plain=1#L3-4"],
  ["codeberg.org", "a.md", "/src/commit/C/a.md?display=source#L3-L4"],
])("%s is asked for the source of %s", (host, path, rest) => {
  expect(linkTo(path, `https://${host}/t/app`)).toBe(`https://${host}/t/app${rest}`);
});

const FORGES = { "git.example.com": "gitlab" };
const ON_GITHUB = "https://github.com/t/app/blob";
const origin = (url) => ({ "remote.origin.url": url });

test.each([
  ["an SSH alias", origin("git@github-work:t/app.git"), ON_GITHUB],
  ["an alias with no user", origin("hub:t/app"), ON_GITHUB],
  ["an alias in an included file", origin("ssh://git@github.com-home/t/app"), ON_GITHUB],
  ["an alias with %h", origin("git@gitlab:t/app"), "https://gitlab.example.com/t/app/-/blob"],
  ["an alias of a configured host", origin("git@office:t/app"), "https://git.example.com/t/app/-/blob"],
  [
    "a host that ssh reaches by its number",
    origin("git@git.example.com:t/app"),
    "https://git.example.com/t/app/-/blob",
  ],
  ["an alias that only a command could settle", origin("git@github-maybe:t/app"), null],
  ["an alias that its block leaves out", origin("git@github-not.work:t/app"), null],
  ["git+ssh", origin("git+ssh://git@ssh.github.com:443/t/app.git"), ON_GITHUB],
  [
    "a shorthand",
    { ...origin("gh:app"), "url.https://x.test/.insteadOf": "g", "url.git@github-work:t/.insteadOf": "gh:" },
    ON_GITHUB,
  ],
  [
    "a mirror",
    { ...origin("https://github.com/t/app"), "url.https://mirror.test/.insteadOf": "https://github.com/" },
    ON_GITHUB,
  ],
  ["a sole remote", { "remote.up.stream.url": "https://github.com/t/app" }, ON_GITHUB],
  [
    "origin among others",
    { "remote.a.url": "https://github.com/a/app", ...origin("https://github.com/t/app") },
    ON_GITHUB,
  ],
  [
    "the remote that is followed",
    {
      "remote.a.url": "https://github.com/a/app",
      "remote.t.url": "https://github.com/t/app",
      "branch.main.remote": "t",
    },
    ON_GITHUB,
  ],
  [
    "two remotes alike",
    { "remote.a.url": "https://github.com/a/app", "remote.t.url": "https://github.com/t/app" },
    null,
  ],
])("a checkout's link, with %s", async (_, settings, start) => {
  const { root, write, git } = workspace({ "r/a.py": "" });
  write(".ssh/more/home", 'Match originalhost github.com-home\n  HostName "ssh.github.com"\nInclude more/*\n');
  write(
    ".ssh/config",
    `
    Include more/*
    Match exec "touch ${root}/ran"
      HostName github.com
    Host hub *work !github-not*  # Ours
      hostname=github.com
    Host gitlab
      HostName %h.example.com
    Host office
      HostName git.example.com
    Host git.example.com
      HostName 192.0.2.1`,
  );
  vi.stubEnv("HOME", root);
  git("r", "init", "-q");
  for (const [key, value] of Object.entries(settings)) git("r", "config", key, value);
  const url = linkTo("a.py", await remoteOf(join(root, "r")), FORGES);
  expect(url?.split("#")[0] ?? null).toBe(start && `${start}/C/a.py`);
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test("an indexed object's link goes to the forge that the configuration names", async () => {
  const { vital, write, git, commit, index } = workspace({ "r/a.py": "def f(): pass\n" });
  write("vital.config.json", JSON.stringify({ forges: FORGES }));
  const head = commit("r");
  git("r", "remote", "add", "origin", "https://git.example.com/t/app");
  await index();
  const { url } = (await vital.provenance({ target: "f" })).matches[0];
  expect(url).toContain(`https://git.example.com/t/app/-/blob/${head}/a.py#L1`);
});
