// What frameworks add to a language, at sizes that no application has.
import { check, checksOfCall, type File, lines, type Shape, scaled, times } from "./shape.ts";

const ADDITION = "export function added() {}\n";
const SMALL: File = [
  "a.ts",
  "export function start() {\n  return finishOrder();\n}\nexport function finishOrder() {}\n",
];
const CALL = checksOfCall("r/a.ts#start", "r/a.ts#finishOrder");

const [TAGS, LIBRARIES, ACTIONS] = [scaled(5000), scaled(3000), scaled(5000)];
const WRAPPERS = 40;

export const APPLICATION_SHAPES: Record<string, () => Shape> = {
  "long-template": () => ({
    files: [
      SMALL,
      ["Row.vue", "<template><p /></template>\n"],
      [
        "Table.vue",
        `<script setup>\nimport { start } from "./a";\nimport Row from "./Row.vue";\n</script>\n<template>\n${lines(TAGS, (n) => `<Row :at="${n}" @click="start">{{ start() }}</Row>`)}</template>\n`,
      ],
    ],
    addition: ADDITION,
    checks: [...CALL, check(["callers", "start"], "Table"), check(["callers", "r/Row.vue#Row"], "Table")],
  }),
  "many-aliases": () => {
    const paths = Object.fromEntries(times(LIBRARIES, (n) => [`@shop/p${n}`, [`./p${n}/index.ts`]]));
    const library = (n: number): File => [
      `p${n}/index.ts`,
      `import { run${n + 1} } from "@shop/p${n + 1}";\nexport const run${n} = () => run${n + 1}();\n`,
    ];
    // A larger file would be taken for bulk data, and be reported as skipped.
    const config: File = ["tsconfig.json", JSON.stringify({ compilerOptions: { paths } }).replaceAll("],", "],\n")];
    return {
      files: [SMALL, config, ...times(LIBRARIES, library)],
      addition: ADDITION,
      checks: [...CALL, check(["callers", "r/p1/index.ts#run1"], "run0")],
    };
  },
  "store-and-wrappers": () => ({
    files: [
      SMALL,
      [
        "store.ts",
        `import { defineStore } from "pinia";\nexport const useShop = defineStore("shop", { actions: {\n${lines(ACTIONS, (n) => `act${n}() { this.act${n + 1}(); },`)}} });\n`,
      ],
      [
        "page.ts",
        `import { memo } from "react";\nimport { start } from "./a";\nconst Page = ${"memo(".repeat(WRAPPERS)}start${")".repeat(WRAPPERS)};\nexport const show = () => Page();\n`,
      ],
    ],
    addition: ADDITION,
    checks: [...CALL, check(["callers", "act1"], "act0"), check(["callers", "start"], "show")],
  }),
};
