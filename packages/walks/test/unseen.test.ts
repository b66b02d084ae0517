import { rmSync } from "node:fs";
import { join } from "node:path";
import { describeCalls } from "@vital/describe";
import { indexed, indexedOnce } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const HUGE = `from berths import format_berth\n\nformat_berth(1)\n${"# padding\n".repeat(220_000)}`;
const listed = ({ unseen }) =>
  unseen.files.map(({ repo, path, reason, lines }) => `${repo}/${path}:${lines} ${reason}`);

describe("a walk lists the files that name its target and have no edges", () => {
  const { vital } = indexedOnce({
    "app/berths.py": `
      def format_berth(code):
          return code

      def unused():
          pass

      def build():
          pass

      def t(text):
          return text

      class Pier:
          def tide_table(self):
              pass`,
    "app/ticket.html": "<h1>Ticket</h1>\n<p>{{ format_berth(code) }} {{ format_berths }} {{ t('x') }}</p>\n",
    "app/mail.txt": "format_berth is a word here.\nTides: {{ pier.tide_table }}\n",
    "app/README.md": "# Berths\n\nCall `format_berth` or `unused`.\n",
    "app/site.css": ".unused { color: red }\n",
    "app/jobs.yaml": "build: nightly\nhandler: berths.format_berth\n",
    "app/huge.py": HUGE,
    "app/broken.py": "from berths import format_berth\n\ndef lost(:\n    return ) format_berth 1 (\n",
    "app/scratched.py": "from berths import format_berth\n\ndef seen():\n    return format_berth(1)\n\ndef lost(:\n",
    "ios/Ticket.swift": "let label = format_berth(code)\n",
  });
  const FILES = [
    "app/broken.py:4 half-parsed",
    "app/huge.py:1,3 skipped, too large: over 2 MiB; raise the limit with --max-file-size",
    "app/jobs.yaml:2 not parsed",
    "app/ticket.html:2 not parsed",
    "ios/Ticket.swift:1 not parsed",
  ];

  test.each(["callers", "impact", "neighbours"])("%s", async (walk) => {
    const answer = await vital[walk]({ target: "format_berth" });
    expect(listed(answer).sort()).toEqual(FILES);
    expect(answer.unseen.count).toBe(FILES.length);
  });

  test("path, if it finds none", async () => {
    expect(listed(await vital.path({ from: "unused", to: "format_berth" })).sort()).toEqual(FILES);
  });

  test("a type stands for its members, and a name may be one letter", async () => {
    expect(listed(await vital.impact({ target: "Pier" }))).toEqual(["app/mail.txt:2 not parsed"]);
    expect(listed(await vital.callers({ target: "t" }))).toEqual(["app/ticket.html:2 not parsed"]);
  });

  test("documents, style sheets and the keys of settings use nothing, and then the answer is a plain none", async () => {
    for (const target of ["unused", "build"]) {
      expect(describeCalls(await vital.callers({ target }), "callers").slice(1)).toEqual(["  none"]);
    }
    expect(describeCalls(await vital.callers({ target: "tide_table" }), "callers").slice(1)).toEqual([
      "  none in the graph",
      "1 file without edges names it:",
      "  app/mail.txt (not parsed), line 2",
    ]);
  });

  test("a walk from a file that is not wholly parsed says so", async () => {
    expect((await vital.callees({ target: "ios/Ticket.swift" })).notes).toEqual([
      "Not parsed, so what it uses and what uses it are unknown: ios/Ticket.swift.",
    ]);
    expect((await vital.callees({ target: "seen" })).notes).toEqual([
      "Half-parsed, so some of its edges may be missing: app/scratched.py.",
    ]);
  });

  test("status and show say which source files were skipped, and why", async () => {
    expect((await vital.status()).repos[0]).toMatchObject({
      skipped: [{ path: "huge.py", reason: "too large: over 2 MiB; raise the limit with --max-file-size" }],
      halfParsed: ["broken.py", "scratched.py"],
    });
    for (const target of ["app/huge.py", "huge.py", "app/huge.py:3", "app/huge.py#main"]) {
      await expect(vital.show({ target })).rejects.toThrow(
        "app/huge.py is not in the index, because it was skipped (too large: over 2 MiB; raise the limit with --max-file-size).",
      );
    }
    await expect(vital.show({ target: "main" })).rejects.toThrow("It may be in a file that was skipped: app/huge.py.");
  });
});

test("a skipped file that cannot be read is named as a place where there may be more", async () => {
  const { vital, root } = await indexed({ "app/berths.py": "def format_berth(): pass\n", "app/huge.py": HUGE });
  rmSync(join(root, "app"), { recursive: true });
  expect((await vital.callers({ target: "format_berth" })).notes).toContain(
    'Skipped and not searched, so there may be more in: app/huge.py. "vital status" says why.',
  );
});

test("a file is half-parsed until it is mended or removed", async () => {
  const { vital, write, root, index } = await indexed({
    "r/a.py": "def a(:\n",
    "r/b.py": "def b(:\n",
    "r/c.py": "def c(:\n",
  });
  write("r/a.py", "def a(): pass\n");
  rmSync(join(root, "r/b.py"));
  await index();
  expect((await vital.status()).repos[0].halfParsed).toEqual(["c.py"]);
});
