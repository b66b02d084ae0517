import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const functionOf = (name, statement) => ` static int\n${name}\n (int a)\n{\n\t${statement}\n\treturn a;\n\t}\n\n`;

test("an error costs no function where closers are indented and headers take three lines", async () => {
  const functions = [functionOf("first", "a++;"), functionOf("broken", "a = = 1;"), functionOf("last", "first(a);")];
  const { edges } = await graphOf({ "r/a.c": `int top;\n\n${functions.join("")}` });
  const links = edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`.replaceAll("r/a.c#", ""));
  expect(links).toEqual(expect.arrayContaining(["<module> contains broken", "last calls first"]));
});
