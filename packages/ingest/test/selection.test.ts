import { rmSync } from "node:fs";
import { join } from "node:path";
import { ALL_REPOS } from "@vital/model";
import { allThatIsStored, reopened, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const CODE = "def f(): pass\n";
const LARGE = `${"# padding\n".repeat(220_000)}\ndef last(): pass\n`;
const pathsOf = async (vital) =>
  (await rowsOf(vital, "file")).map(({ path }) => path).filter((path) => path[0] !== ".");
const reasonsOf = ({ repos }) => Object.fromEntries(repos[0].skipped.map(({ path, reason }) => [path, reason]));

async function rolesOf({ options }) {
  const states = await storeOf(options).read(ALL_REPOS, (snapshot) => snapshot.fileStates("r"));
  return Object.fromEntries(
    states.filter(({ path }) => /\.(py|rs|dart)$/.test(path)).map(({ path, role }) => [path, role]),
  );
}

describe.each(["a git repo", "a plain folder"])("in %s", (kind) => {
  function laidOut(files) {
    const space = workspace(files);
    if (kind === "a git repo") space.git("r", "init", "-q");
    return space;
  }

  test("ignored files can be included, but neither secrets nor what is installed", async () => {
    const { vital, options, write } = laidOut({
      "r/.gitignore": "gen/\nout/\n*_pb2.py\n.venv/\n.env\ntarget/\n",
      "r/Cargo.toml": "[package]\n",
      "r/api/gen/.gitignore": "*\n",
      "r/api/gen/client.py": 'PASSWORD = "x7Kq92mLpW4z"\n',
      "r/api/gen/skip.py": CODE,
      "r/api/gen/.env": "TOKEN=x7Kq92mLpW4z",
      "r/api/gen/node_modules/a/index.js": "f()",
      "r/api/cart_pb2.py": CODE,
      "r/out/deep/order_pb2.py": CODE,
      "r/out/deep/other.py": CODE,
      "r/.venv/pyvenv.cfg": "",
      "r/.venv/lib/any_pb2.py": CODE,
      "r/target/stray_pb2.py": CODE,
    });
    const report = await vital.index({ sources: ["r"], include: ["api/gen/*", "!skip.py", "*_pb2.py"] });
    expect(Object.keys(reasonsOf(report))).toEqual(["api/gen/.env", "api/gen/node_modules/"]);
    write("r/api/gen/later.py", "def later(): pass\n");
    await vital.show({ target: "later" });
    expect(await pathsOf(vital)).toEqual([
      "Cargo.toml",
      "api/cart_pb2.py",
      "api/gen/.gitignore",
      "api/gen/client.py",
      "api/gen/later.py",
      "out/deep/order_pb2.py",
    ]);
    expect(await allThatIsStored(options)).not.toContain("x7Kq92mLpW4z");
    await vital.index({ include: ["target/*.py"] });
    expect(await pathsOf(vital)).toEqual(["Cargo.toml", "target/stray_pb2.py"]);
    await vital.index({ include: [] });
    expect(await pathsOf(vital)).toEqual(["Cargo.toml"]);
  });

  test("attributes and manifests give roles, and a change to one is followed", async () => {
    const space = laidOut({
      "r/.gitattributes":
        "# Ours\r\napi/** linguist-generated\r\nlibs/** linguist-vendored=true\r\nvendor/** -linguist-vendored\r\nsrc linguist-vendored\r\n*.g.dart linguist-generated=false\r\n",
      "r/api/.gitattributes": "manual.py -linguist-generated\nreset.py !linguist-generated\n",
      "r/sdk/.openapi-generator/FILES": "models/pet.py\r\n",
      "r/crates/log/.cargo-checksum.json": "{}",
      "r/crates/log/src/lib.rs": "fn f() {}",
      "r/model.g.dart": "// GENERATED CODE - DO NOT MODIFY BY HAND\n",
      ...Object.fromEntries(
        ["api/a", "api/manual", "api/reset", "libs/x/a", "vendor/a", "src/a", "sdk/models/pet", "sdk/extra"].map(
          (stem) => [`r/${stem}.py`, CODE],
        ),
      ),
    });
    // So that the files' stamps are trusted, and only the marks differ.
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
    onTestFinished(() => vi.useRealTimers());
    await space.index();
    const roles = {
      "api/a.py": "generated",
      "api/manual.py": "source",
      "api/reset.py": "source",
      "crates/log/src/lib.rs": "vendored",
      "libs/x/a.py": "vendored",
      "model.g.dart": "source",
      "sdk/extra.py": "source",
      "sdk/models/pet.py": "generated",
      "src/a.py": "source",
      "vendor/a.py": "source",
    };
    expect(await rolesOf(space)).toEqual(roles);
    for (const path of [".gitattributes", "crates/log/.cargo-checksum.json"]) rmSync(join(space.root, "r", path));
    space.write("r/sdk/.openapi-generator/FILES", "extra.py\n");
    expect((await space.vital.show({ target: "r/sdk/extra.py" })).role).toBe("generated");
    const rebuilt = { options: { ...space.options, store: "rebuilt" } };
    await reopened(rebuilt).index({ sources: ["r"] });
    expect(await rolesOf(space)).toEqual(await rolesOf(rebuilt));
    expect(await rolesOf(space)).toMatchObject({ "api/a.py": "source", "vendor/a.py": "vendored" });
  });
});

test("the limit on size is raised, remembered and cleared, and a skipped file names the remedy", async () => {
  const { vital, index } = workspace({ "r/large.py": LARGE, "r/rows.csv": "a,b\n".repeat(5000) });
  expect(reasonsOf(await index())).toEqual({
    "large.py": "too large: over 2 MiB; raise the limit with --max-file-size",
    "rows.csv": "bulk data: over 16 KiB; ask for it with --include",
  });
  await vital.index({ maxFileSize: "2.5MB", include: ["rows.csv"] });
  expect(reasonsOf(await index())).toEqual({});
  expect(await vital.show({ target: "last" })).toMatchObject({ lines: [220_002, 220_002], notes: [] });
  await vital.index({ maxFileSize: "" });
  expect(await pathsOf(vital)).toEqual(["rows.csv"]);
});

test.each(["big", "-1", "65MB", "1GB", "MB", -5])("%s is no limit on size", async (maxFileSize) => {
  await expect(workspace({ "r/a.py": CODE }).vital.index({ sources: ["r"], maxFileSize })).rejects.toMatchObject({
    kind: "usage",
    message: expect.stringContaining("must be a size such as 500KB or 8MB"),
  });
});

test("the configuration has both settings, and clears those that it omits", async () => {
  const config = (repo) => JSON.stringify({ repos: [{ source: "r", ...repo }] });
  const space = workspace({ "r/.gitignore": "gen.py\n", "r/gen.py": CODE, "r/long.py": CODE.repeat(100) });
  space.write("vital.config.json", config({ include: ["gen.py"], maxFileSize: "1KB" }));
  await reopened(space).index();
  expect(await pathsOf(space.vital)).toEqual(["gen.py"]);
  space.write("vital.config.json", config({}));
  await reopened(space).index();
  expect(await pathsOf(space.vital)).toEqual(["long.py"]);
});

test("a Git LFS pointer is skipped, whatever its name, and a document that quotes one is not", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"4d".repeat(32)}\nsize 12345\n`;
  const { vital, index } = workspace({
    "r/tables.py": pointer,
    "r/rows.csv": pointer.replaceAll("\n", "\r\n"),
    "r/study.ipynb": pointer,
    "r/lfs.md": `${pointer}is what a pointer looks like.\n`,
  });
  const reason = expect.stringContaining("git lfs pull");
  expect(reasonsOf(await index())).toEqual({ "tables.py": reason, "rows.csv": reason, "study.ipynb": reason });
  expect(await pathsOf(vital)).toEqual(["lfs.md"]);
});
