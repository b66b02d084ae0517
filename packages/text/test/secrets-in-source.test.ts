import { languageOfPath, languageOfScript } from "@vital/languages";
import { PROFILES, redacted } from "@vital/languages/profiles";
import { ALL_REPOS, compareText, hashText } from "@vital/model";
import { outdate } from "@vital/testing/outdate";
import { allThatIsStored, indexed, indexedOnce, rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";
import { ANY_SECRET, asStored, asWritten, SAMPLES } from "./secret-samples.ts";

const FILES = Object.fromEntries(Object.entries(SAMPLES).map(([path, sample]) => [`r/${path}`, asWritten(sample)]));
const settingsOf = (redact) => JSON.stringify({ repos: ["r"], redact });
const storedText = async (options, path) =>
  storeOf(options).read(ALL_REPOS, async (snapshot) => (await snapshot.files([{ repo: "r", path }]))[0].text);

describe.each(Object.entries(SAMPLES))("%s", (path, sample) => {
  test("loses its secrets and nothing else, and nothing more the second time", () => {
    expect(redacted(asWritten(sample), path)).toBe(asStored(sample));
    expect(redacted(asStored(sample), path)).toBe(asStored(sample));
  });

  test("gives the same facts without them", async () => {
    const language = languageOfPath(path) ?? languageOfScript(sample.split("\n")[0]);
    // Formulas hold strings, and with them the declarations that they lead to.
    const factsOf = async (text) => {
      const { surface, body, ...rest } = await language.extract(text, path, 10_000);
      const declarations = [...surface.declarations, ...body.declarations].sort((a, b) => compareText(a.key, b.key));
      return {
        ...rest,
        declarations,
        exports: surface.exports,
        calls: body.calls,
        uses: body.uses,
        references: body.references,
      };
    };
    expect(await factsOf(asStored(sample))).toEqual(await factsOf(asWritten(sample)));
  });
});

test("every file that is parsed is redacted as source", () => {
  const code = 'password = other\nsecret = "hush"\n';
  for (const path of PROFILES.flatMap(({ extensions, fileNames = [] }) => [
    ...extensions.map((extension) => `a${extension}`),
    ...fileNames,
  ])) {
    expect(redacted(code, path), path).toBe(code.replace("hush", "‹redacted›"));
  }
  for (const program of ["php8.2", "pypy3", "uv", "jruby", "ts-node", "tsx", "deno", "bun", "node", "nodejs", "zx"]) {
    const line = `#!/usr/bin/env ${program}`;
    expect(languageOfScript(line)).toBeDefined();
    expect(redacted(`${line}\n${code}`, "run")).toBe(`${line}\n${code.replace("hush", "‹redacted›")}`);
  }
});

describe("with secrets in every language", () => {
  const { vital, options } = indexedOnce(FILES);

  test("none is stored, and neither they nor their mark can be searched for", async () => {
    expect(await allThatIsStored(options)).not.toMatch(ANY_SECRET);
    expect((await vital.search({ query: "hush redacted" })).hits).toEqual([]);
  });

  test("an answer shows the code around them, and is not stale", async () => {
    const shown = await vital.show({ target: "r/app.py#connect" });
    expect(shown.text).toContain('client.login("ann", "‹redacted›")');
    expect(shown.stale).toBeUndefined();
  });

  const [, , , body] = asWritten(SAMPLES["app.py"]).split('"""');
  test.each([
    ['    source.setPassword("hush");\n    properties.put("password", "hush");', "r/App.java#App.connect(String)"],
    ['smtp_password "hush"', "r/app.rb#App.connect"],
    ["set :session_secret, 'hush'".replaceAll("'", '"'), "r/app.rb#App"],
    // Each starts inside a string, and so has no quote to go by.
    ["hush\nit's hush\nKEY\ndef connect(user)", "r/app.rb#App"],
    [body.slice(body.indexOf("\n")), "r/app.py#PEM"],
    [
      '--- a/app.go\n+++ b/app.go\n@@ -14,2 +14,2 @@\n-\tuser, pass := "bob", "hushold"\n+\tuser, pass := "ann", "hush"\n',
      "r/app.go#connect",
    ],
  ])("the paste %j is found, and not repeated", async (text, id) => {
    const provenance = await vital.provenance({ text });
    expect(provenance.matches).toContainEqual(
      expect.objectContaining({ object: expect.objectContaining({ id }), confidence: "exact" }),
    );
    expect(JSON.stringify(provenance)).not.toMatch(ANY_SECRET);
  });

  test.each([
    [{ text: 'String getPassword() { return "hush"; }' }, ["r/App.java#App.getPassword()"]],
    [{ path: "app.rb", start: 12, text: "it's hush" }, ["r/app.rb#App"]],
    [{ path: "app.rb", text: "it's hush" }, []],
    [{ path: "app.py", text: 'rotate(tenant, new_password="hush")' }, [expect.stringContaining("#text-")]],
    [{ text: 'mailer.setPassword("hush"); mailer.warmUp();' }, [expect.stringContaining("#text-")]],
  ])("the fragment %j shows none", async (fragment, ids) => {
    const context = await vital.allocate({ query: "key", fragments: [fragment], explain: true });
    const primaries = context.items.filter(({ role }) => role === "primary");
    expect(primaries.map(({ object }) => object.id)).toEqual(ids);
    expect(JSON.stringify(context)).not.toMatch(ANY_SECRET);
  });
});

test("redaction can be turned off and on again, and the graph stays the same", async () => {
  const { vital, options, write } = workspace(FILES);
  const graphWith = async (redact) => {
    write("vital.config.json", settingsOf(redact));
    await vital.index({});
    return (await rowsOf(vital)).filter(({ type }) => type !== "file");
  };
  const graph = await graphWith(true);
  expect(graph.filter(({ kind }) => kind === "calls").length).toBeGreaterThan(12);

  expect(await graphWith(false)).toEqual(graph);
  expect(await storedText(options, "app.go")).toBe(FILES["r/app.go"]);
  const [forgeToken] = /ghp_\w+/.exec(FILES["r/app.ts"]);
  expect((await vital.provenance({ text: forgeToken })).matches).toMatchObject([{ object: { name: "connect" } }]);
  const fragments = [{ text: "SMTP_PASSWORD=hushed" }];
  expect((await vital.allocate({ query: "key", fragments })).text).toContain("hushed");

  expect(await graphWith(true)).toEqual(graph);
  expect(await storedText(options, "app.go")).toBe(asStored(SAMPLES["app.go"]));
  expect((await vital.search({ query: "hush" })).hits).toEqual([]);
});

test("an id that was made of a secret is not remembered once redaction is on", async () => {
  const { vital, options, write } = workspace({ "r/notes.md": "# Use redis://:hush@cache\n\nIt is the shared one.\n" });
  for (const redact of [false, true]) {
    write("vital.config.json", settingsOf(redact));
    await vital.index({});
  }
  expect(await storeOf(options).read(ALL_REPOS, (snapshot) => snapshot.successorsIn("r"))).toEqual(new Map());
});

const MAILER = 'def send():\n    return login(password="hushone", port=25)\n';

test("a new secret alone is no change", async () => {
  const { vital, write, index } = await indexed({ "r/mailer.py": MAILER });
  const [context, rows] = [await vital.context({ query: "send" }), await rowsOf(vital)];
  write("r/mailer.py", MAILER.replace("hushone", "a longer hush"));
  expect((await vital.show({ target: "send" })).stale).toBeUndefined();
  expect((await index()).repos).toMatchObject([{ parsed: 0 }]);
  expect(await rowsOf(vital)).toEqual(rows);
  expect((await vital.verify({ context })).current).toBe(true);
});

test.each([
  [true, "mailer: set the password to ‹redacted›"],
  [false, "mailer: set the password to hush123"],
])("with redact %s, history skips a new secret, and has the subject %j", async (redact, subject) => {
  const { vital, write, commit } = workspace({ "r/mailer.py": MAILER });
  commit("r", "mailer: set the password to hush123");
  write("r/mailer.py", MAILER.replace("hushone", "hushtwo"));
  commit("r", "Rotate");
  write("vital.config.json", settingsOf(redact));
  await vital.index({});
  const { matches } = await vital.provenance({ target: "send", history: true });
  expect(matches[0].history).toMatchObject({ uncommitted: false, introduced: { subject }, lastChanged: { subject } });
});

test("an earlier release's store loses its secrets at any write, and regains harmless values at a refresh", async () => {
  const flags = "flags:\n  - key: night-mode\n";
  const { vital, options, index } = await indexed({
    "r/mailer.py": MAILER,
    "r/flags.yml": flags,
    "other/a.py": "a = 1\n",
  });
  await outdate(options, "r");
  await storeOf(options).write(async (draft) => {
    const texts = { "mailer.py": MAILER, "flags.yml": flags.replace("night-mode", "‹redacted›") };
    const facts = { surface: "old", references: "old", objects: [], termCount: 0 };
    const states = await draft.fileStates("r");
    await draft.putFiles(
      "r",
      states.map((state) => ({ ...state, ...facts, text: texts[state.path], hash: hashText(texts[state.path]) })),
    );
  });

  await index(["other"]);
  expect(await storedText(options, "mailer.py")).toBe(MAILER.replace("hushone", "‹redacted›"));
  expect((await vital.search({ query: "hushone" })).hits).toEqual([]);
  await index(["r"]);
  expect(await storedText(options, "flags.yml")).toBe(flags);
});

test.each([
  ["auth.php", "<?php return ['passwords' => ['users' => ['provider' => 'users', 'table' => 'resets']]];"],
  ["Login.cs", '/// <param name="pw">Password.</param>\nclass Login {}'],
  ["options.go", 'package o\nconst optPrivateKey = "priv-key"'],
  ["dump.php", `<?php $flag = '--password="$${"{"}:DB_PASSWORD}"';`],
])("settings, labels and references in %s stay", (path, text) => {
  expect(redacted(text, path)).toBe(text);
});

test("a secret among nested settings does not", () => {
  expect(redacted("<?php return ['passwords' => ['db' => ['password' => 'hushone']]];", "a.php")).not.toContain("hush");
});
