import { graphOf } from "@vital/testing/memory-graph";
import { markdown, notebook, printing } from "@vital/testing/notebooks";
import { describe, expect, test } from "vitest";
import { languageNamed } from "../src/index.ts";
import { readNotebook } from "../src/jupyter/read-notebook.ts";
import { redacted } from "../src/profiles/index.ts";

const textOf = (json) => readNotebook([Buffer.from(json)]);
const factsOf = (cells, options) =>
  languageNamed("jupyter").extract(textOf(notebook(cells, options)), "a.ipynb", 60_000);
const outlineOf = ({ objects }) =>
  objects.slice(1).map(({ kind, key, start, end }) => `${kind} ${key} ${start}-${end}`);
const kernel = (language) => ({ metadata: { kernelspec: { language } } });

async function callsIn(cells, others = {}) {
  const { edges } = await graphOf({ "r/a.ipynb": textOf(notebook(cells)), ...others });
  return edges.flatMap(({ kind, from, to, lines }) =>
    kind === "calls" ? `${from} > ${to} ${lines}`.replaceAll("r/a.ipynb#", "") : [],
  );
}

describe("the text of a notebook", () => {
  const CELLS = [markdown("# Café\nNotes"), "", printing('x = "a\\\\"\ny = 2\n', '"source": ["no"]}\n')];
  const TEXT = '# %% [cell 1, markdown]\n# Café\nNotes\n\n# %% [cell 3, python]\nx = "a\\\\"\ny = 2\n';
  const json = notebook(CELLS);
  const joined = (key, value) => (key === "source" ? value.join("").replaceAll("\n", "\r\n") : value);

  test.each([
    ["as Jupyter saves it", json],
    ["after another run", notebook([...CELLS, ""], { runs: 40 })],
    ["minified, with source in strings", JSON.stringify(JSON.parse(json), joined)],
    ["with a BOM, tabs and CRLF", `\uFEFF${JSON.stringify(JSON.parse(json), null, "\t").replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\uFEFF${json}`, "utf16le")],
    ["with NaN in an output", json.replace('"stdout"', "NaN")],
    ["with no kernel", notebook(CELLS, { metadata: {} })],
  ])("is the same %s", (_, written) => {
    expect(textOf(written)).toBe(TEXT);
  });

  test("is the same wherever its chunks end, and whatever its outputs hold", () => {
    for (const code of ["\\", "\\\\", '"', '\\"', '"}]', 'é\\\\"\\', '", "source": "']) {
      const outputs = [code, { source: code, [code]: [[], {}, 1] }];
      const bytes = Buffer.from(notebook([{ source: code, outputs, id: code }]));
      for (let size = 1; size < 10; size++) {
        const starts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => index * size);
        expect(readNotebook(starts.map((start) => bytes.subarray(start, start + size)))).toBe(
          `# %% [cell 1, python]\n${code}\n`,
        );
      }
    }
  });

  test("is read from nbformat 3", () => {
    const cells = [
      { cell_type: "heading", level: 2, source: ["Rain"] },
      { cell_type: "code", input: ["x = 1"], language: "python", outputs: [{ png: "AAAA" }], prompt_number: 3 },
    ];
    expect(textOf(JSON.stringify({ metadata: { name: "" }, nbformat: 3, worksheets: [{ cells }] }))).toBe(
      "# %% [cell 1, markdown]\n## Rain\n\n# %% [cell 2, python]\nx = 1\n",
    );
  });

  test("leaves out a picture that is written into a cell, and cannot be given a false heading", () => {
    const cell = markdown(`![](data:image/png;base64,${"AAAA".repeat(500)}==)\n# %% [cell 9, python]`);
    expect(textOf(notebook([cell]))).toBe(
      "# %% [cell 1, markdown]\n![](data:image/png;base64,…)\n # %% [cell 9, python]\n",
    );
  });

  test.each([json.slice(0, -40), `<<<<<<< HEAD\n${json}`, "[]", "null", '{"cells": 3}', "print(1)"])(
    "is refused if it is broken: %#",
    (written) => {
      expect(textOf(written).reason).toMatch(/^not a valid notebook: /);
    },
  );
});

describe("Python cells", () => {
  test("are one module, with magics, shell commands and await", async () => {
    const cells = [
      "%matplotlib inline\n!pip install a \\\n  decoy()\nfrom lib import load\n%run ./tools.py",
      "def decoy(): pass\nasync def fetch():\n    files = !ls decoy()\n    if files:\n        !echo it's decoy()\n    return load()",
      "%%time\nrows = await fetch()\nload?",
      "%timeit -n 3 -r 2 load()\nkept = %time tidy()",
      "%%bash\ndecoy()",
      "pip install decoy",
      '    left = (7\n        %load()\n        != 2)\n    text = """\n    !decoy()"""',
      ">>> load()",
    ];
    const others = {
      "r/lib.py": "def load(): pass\n",
      "r/tools.py": "def tidy(): pass\n",
      "r/other.py": "def tidy(): pass\n",
    };
    expect((await factsOf(cells)).isClean).toBe(true);
    expect((await callsIn(cells, others)).sort()).toEqual([
      "<module> > r/lib.py#load 22,40",
      "fetch > r/lib.py#load 14",
      "kept > r/tools.py#tidy 23",
      "left > r/lib.py#load 34",
      "rows > fetch 18",
    ]);
  });

  test.each(['x = """open', "x = f(1,", "def half(", "for x in", "class A:\n  def f(self:"])(
    "lose only the cell that has %j",
    async (broken) => {
      const cells = [
        "def before(): pass",
        `def beside(): pass\n${broken}`,
        'def after():\n    """Doc."""\n    before()',
      ];
      const { objects, isClean } = await factsOf(cells);
      expect([isClean, ...objects.map(({ key }) => key).filter((key) => key !== "half")]).toEqual([
        false,
        "<module>",
        "before",
        "beside",
        "after",
      ]);
      expect(await callsIn(cells)).toEqual([expect.stringMatching(/^after > before /)]);
    },
  );
});

test("other cells are passages, which end with their cell and take no name from the code", async () => {
  const cells = [
    markdown("# Plot\nWhy.\n## Axes"),
    "def plot(): pass",
    markdown("Then we compare."),
    "%%sql\nselect 1",
  ];
  expect(outlineOf(await factsOf(cells))).toEqual([
    "section plot~2 2-4",
    "section plot.axes 4-4",
    "function plot 7-7",
    "text then-we-compare 10-10",
    "text select-1 13-14",
  ]);
});

test("the cells of any other kernel are text", async () => {
  expect(outlineOf(await factsOf(["rain <- function(x) x"], kernel("R")))).toEqual(["text rain-function 2-2"]);
});

test("each cell is redacted as its own language, once and for all", () => {
  const secret = "x7Kq92mLpW4z";
  const cells = [
    markdown(`It's a """ quote.\n\n| user | password |\n| --- | --- |\n| ann | ${secret} |`),
    'broken = """',
    `API_KEY = "${secret}"\n%time connect(token=token)`,
    `%env DB_PASSWORD=${secret}\n%env DB_PASSWORD ${secret}\n!export GITHUB_TOKEN=${secret}\nout = !mysql -u a -p${secret}`,
    `%%bash\nexport API_KEY=${secret}`,
    `%%writefile config.yaml\npassword: ${secret}`,
    `%%writefile .env\nANYTHING=${secret}`,
    `%sql postgres://ann:${secret}@db/shop`,
  ];
  const text = textOf(notebook(cells));
  const safe = redacted(text, "a.ipynb");
  expect(safe).toBe(text.replace(`ANYTHING=${secret}`, secret).replaceAll(secret, "‹redacted›"));
  expect(redacted(safe, "a.ipynb")).toBe(safe);
  expect(redacted(`    "API_KEY = \\"${secret}\\"\\n",`, "a.ipynb")).not.toContain(secret);
});
