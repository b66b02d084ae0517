// The copy is read from tree-sitter's memory, whose layout is no part of its API. Its cursor says what is right.

import { programs } from "@vital/testing/programs";
import { expect, test } from "vitest";
import { treeCopier } from "../src/syntax/copy-tree.ts";
import { loadGrammar } from "../src/syntax/load-grammar.ts";

const GRAMMARS = "c c_sharp cpp go java javascript kotlin php python ruby rust tsx typescript".split(" ");

function byCursor(cursor) {
  const nodes = [];
  if (!cursor.gotoFirstChild()) return nodes;
  do {
    const { nodeType, currentFieldName, startIndex, endIndex } = cursor;
    if (cursor.nodeIsNamed && nodeType.endsWith("comment")) continue;
    const children = cursor.nodeIsNamed ? byCursor(cursor) : [];
    nodes.push([nodeType, currentFieldName ?? null, startIndex, endIndex, children]);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return nodes;
}

const byCopy = ({ children }) => children.map((node) => [node.type, node.role, node.start, node.end, byCopy(node)]);

const sources = Object.values(programs).flatMap(({ files }) => Object.entries(files));

test.each(GRAMMARS)("a tree of %s is copied as its cursor walks it", async (name) => {
  const { language, memory, parser } = await loadGrammar(name);
  // Go has a token with no name, which the cursor takes for an error.
  const tokens = new Set(
    language.types.filter((_, id) => !language.nodeTypeIsNamed(id)).map((type) => type || "ERROR"),
  );
  const named = new Set(language.types.filter((_, id) => language.nodeTypeIsNamed(id)));
  const copy = treeCopier(language, memory, {
    keywords: [],
    leaves: [],
    tokens: [...tokens].filter((type) => !named.has(type)),
  });
  // A word that is both a keyword and a node's type is kept only as the node.
  const withoutAmbiguous = (nodes) =>
    nodes
      .filter(([type]) => !tokens.has(type) || !named.has(type))
      .map((node) => node.with(4, withoutAmbiguous(node[4])));
  // Every other language's files are its broken ones.
  const texts = [...sources.map(([, text]) => text), "", `${" ".repeat(300)}a😀 = "${"é".repeat(300)}"\n`];
  for (const text of texts) {
    const tree = parser.parse(text);
    expect(JSON.stringify(withoutAmbiguous(byCopy(copy(tree, text, 0))))).toBe(
      JSON.stringify(withoutAmbiguous(byCursor(tree.walk()))),
    );
    tree.delete();
  }
});
