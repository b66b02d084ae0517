// Every word here that starts with "hush" is a secret.

import { allThatIsStored, indexed, indexedOnce, reopened, rowsOf, workspace } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const SETTINGS = `database:
  host: db.internal
  password: hushone
  signing_key: |
    hushtwo
    hushthree
  pool_size: 12
`;
const FILES = {
  "r/settings.yml": SETTINGS,
  "r/README.md":
    "# Connect\n\nOpen postgres://ann:hushfour@db.internal/shop first.\n\n```yaml\ntoken: the hush one\n```\n",
  "r/.env": "DEBUG=hushfive\n",
  "r/.env.example": "DATABASE_HOST=localhost\nDATABASE_PASSWORD=hushsix\n",
  "r/package.json": '{"name": "r", "dependencies": {"a": "git+https://ann:hushten@x.test/a.git"}}',
  "r/lexer.py": 'def first():\n    token = "plus"\n    return token\n',
};
const ID = "r/settings.yml#database";

describe("with secrets among the settings", () => {
  const { vital, options } = indexedOnce(FILES);

  test("none is stored, and none can be searched for", async () => {
    expect(await allThatIsStored(options)).not.toContain("hush");
    expect((await vital.search({ query: "hushone" })).hits).toEqual([]);
  });

  test("a context shows the keys, claims only the lines that are as on disk, and is not stale", async () => {
    const context = await vital.context({ query: "database password in settings.yml", explain: true });
    expect(context.text).toContain(
      "password: ‹redacted›\n  signing_key: |\n    ‹redacted›\n    ‹redacted›\n  pool_size",
    );
    expect(context.items.find(({ object }) => object.id === ID).lines.flat()).toEqual([1, 2, 4, 4, 7, 7]);
    expect(context.stale).toBeUndefined();
    expect(JSON.stringify(context)).not.toContain("hush");
  });

  test("a lexer's token is no secret", async () => {
    expect((await vital.show({ target: "first" })).text).toContain('token = "plus"');
  });

  test.each([
    [SETTINGS, ID],
    ["password: hushone", ID],
    ["host: db.internal\npassword: ‹redacted›", ID],
    ["token: the hush one", "r/README.md#connect"],
    [
      "--- a/settings.yml\n+++ b/settings.yml\n@@ -2,2 +2,2 @@\n   host: db.internal\n-  password: hushold\n+  password: hushone\n",
      ID,
    ],
  ])("the paste %j is found, and not repeated", async (text, id) => {
    const provenance = await vital.provenance({ text });
    expect(provenance.matches).toMatchObject([{ object: { id }, confidence: "exact" }]);
    expect(JSON.stringify(provenance)).not.toContain("hush");
  });

  test.each([
    [{ text: SETTINGS }, [ID]],
    [{ path: "settings.yml", start: 5, text: "    hushtwo" }, [ID]],
    [{ path: "settings.yml", text: "hushtwo" }, []],
    [{ path: ".env", text: "DEBUG=hushfive" }, []],
    [{ path: "elsewhere.toml", text: 'api_key = "hushseven"' }, [expect.stringContaining("#text-")]],
    [{ text: "SMTP_PASSWORD=husheight" }, [expect.stringContaining("#text-")]],
  ])("the fragment %j shows none", async (fragment, ids) => {
    const context = await vital.allocate({ query: "key", fragments: [fragment], explain: true });
    expect(context.items.map(({ object }) => object.id)).toEqual(ids);
    expect(context.warnings ?? []).toHaveLength(1 - ids.length);
    expect(JSON.stringify(context)).not.toContain("hush");
  });
});

test("a new secret changes nothing that can be seen, not even a hash; a new setting does", async () => {
  const space = await indexed(FILES);
  const [{ write, index }, vital] = [space, reopened(space, { refresh: false })];
  const [context, rows] = [await vital.context({ query: "settings.yml" }), await rowsOf(vital)];
  write("r/settings.yml", SETTINGS.replace("hushone", "hushnine"));
  expect((await vital.show({ target: ID })).stale).toBeUndefined();
  await index();
  expect(await rowsOf(vital)).toEqual(rows);
  expect((await vital.verify({ context })).current).toBe(true);

  write("r/settings.yml", SETTINGS.replace("12", "13"));
  expect((await vital.show({ target: ID })).stale).toEqual(["r/settings.yml"]);
  await index();
  expect((await vital.verify({ context })).items).toContainEqual(
    expect.objectContaining({ id: ID, status: "changed" }),
  );
});

test("history reads old versions without their secrets", async () => {
  const { vital, write, commit, index } = workspace(FILES);
  commit("r", "Add");
  write("r/settings.yml", SETTINGS.replace("hushone", "hushnine"));
  commit("r", "Rotate");
  await index();
  const provenance = await vital.provenance({ target: ID, history: true });
  expect(provenance.matches[0]).toMatchObject({
    dirty: false,
    history: { uncommitted: false, lastChanged: { subject: "Add" } },
  });
  expect(JSON.stringify(provenance)).not.toContain("hush");
});
