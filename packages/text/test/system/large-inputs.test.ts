// The inputs are large so that an algorithm which is quadratic takes minutes, and fails by the runner's own limit.
import { redacted } from "@vital/languages/profiles";
import { expect, test } from "vitest";
import { fencedBlocksIn, headingsIn } from "../../src/markdown.ts";

const IN_TEXT = [
  ...["key", "key ", "key=", 'key="', "key: [", "key:\n ", "value: a\n", "key='\\", "token: a, ", "data:\n", " ", "\n"],
  ...["<key>", "<token><a>", "<a ", "://a:", "-----BEGIN A-----", "| key |\n|--|\n", "INTO a (key) VALUES (", "`"],
  ...["[a]\n", "mysql ", "eyJ", "key = <<A\n", "key=a;", "- ", "--key ", "key: &a "],
];
const IN_SOURCE = {
  "a.py": ["key", "key ", "secret=", 'secret="a"+', 'secrets=["a",', "secret(", "#key=a\n", '"', '\\"', 'f"{', "://a:"],
  "a.ts": ["`${", "/*", "(/[", " ", '"-----BEGIN A-----"'],
  "a.rb": ["%q(", "<<A\n", "\\"],
  "a.php": ["<<<A\n"],
};
test.each([
  ...["a.yml", "a.md"].flatMap((path) => IN_TEXT.map((piece) => [path, piece])),
  ...Object.entries(IN_SOURCE).flatMap(([path, pieces]) => pieces.map((piece) => [path, piece])),
])("%s with 200 KB of %j keeps its lines", (path, piece) => {
  const text = piece.repeat(200_000 / piece.length);
  for (const whole of [`${text} key`, `password: ${text}`]) {
    expect(redacted(whole, path).split("\n")).toHaveLength(whole.split("\n").length);
  }
});

test.each(["> ", "- ", "> # a\nb\n", "- a\n", "[", "[a]: <\n", "<a b ", "<div>\n", "`", "```a`\n\n", "a\n", " "])(
  "Markdown is still read after 1 MB of %j",
  (piece) => {
    const lines = `a\n\n${piece.repeat(1_000_000 / piece.length)} \`\n\n# End\n~~~sh\n~~~`.split("\n");
    expect(headingsIn(lines).at(-1)).toMatchObject({ title: "End" });
    expect(fencedBlocksIn(lines)).toMatchObject([{ language: "sh" }]);
  },
);
