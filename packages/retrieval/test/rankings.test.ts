// The rankings of a fixed set of queries, so that a change to ranking shows as a diff. "npm run snapshots" updates them.
// The corpus is the installed `commander`, which is real code with a manual, and the sample programs.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { programs } from "@vital/testing/programs";
import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const commander = dirname(createRequire(import.meta.url).resolve("commander"));
const paths = ["index.js", "Readme.md", ...readdirSync(join(commander, "lib")).map((name) => `lib/${name}`)];

const space = indexedOnce({
  ...Object.fromEntries(paths.map((path) => [`commander/${path}`, readFileSync(join(commander, path))])),
  ...Object.fromEntries(
    ["go", "java", "python"].flatMap((name) =>
      Object.entries(programs[name].files).map(([path, text]) => [`${name}-${path}`, text]),
    ),
  ),
});

const SEARCHES = ["parseOptions", "Option.choices", "suggest similar", "environment variable", "disk store flush"];

const CONTEXTS = [
  { query: "How is the help text wrapped to the terminal's width?" },
  { query: "Where are conflicting options rejected?" },
  { query: "How does Command.parseAsync reach an action handler?" },
  { query: "A negative number is taken for an unknown option" },
  { query: "How do I install it, and which Node versions does the readme support?" },
  { query: "What happens when a DiskStore is saved?" },
  {
    query: `Error: option '--port' argument missing
    at Command.optionMissingArgument (/srv/app/node_modules/commander/lib/command.js:2040:10)
    at Command.parseOptions (/srv/app/node_modules/commander/lib/command.js:1790:41)`,
  },
  { query: 'File "/srv/shop/service.py", line 9, in via_field\n    self.store.save()\nOSError: disk full' },
  { at: "commander/lib/option.js:190", query: "" },
  { at: "commander/lib/suggestSimilar.js:70", query: "rank the candidates" },
];

test("search", async () => {
  const rankings = [];
  for (const query of SEARCHES) {
    const { hits } = await space.vital.search({ query, limit: 10 });
    rankings.push([`# ${query}`, ...hits.map(({ object }) => object.id), ""].join("\n"));
  }
  await expect(rankings.join("\n")).toMatchFileSnapshot("snapshots/search.txt");
});

test("context", async () => {
  const rankings = [];
  for (const request of CONTEXTS) {
    const { items, tokens } = await space.vital.context({ ...request, budget: 2048, explain: true });
    const lines = items
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ object, role, view, tokens }) => `${object.id} (${role}, ${view}, ${tokens} tokens)`);
    rankings.push([`# ${Object.values(request).join(" ")}`, ...lines, `${tokens} tokens in all`, ""].join("\n"));
  }
  await expect(rankings.join("\n")).toMatchFileSnapshot("snapshots/context.txt");
});
