export * from "./fences.ts";
export * from "./slug.ts";
export * from "./syntax.ts";
export * from "./text-terms.ts";
export * from "./vocabulary.ts";
