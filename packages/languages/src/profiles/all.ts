// One line for each folder of languages.
export * from "../angular/profile.ts";
export * from "../cpp/profile.ts";
export * from "../csharp/profile.ts";
export * from "../go/profile.ts";
export * from "../java/profile.ts";
export * from "../jupyter/profile.ts";
export * from "../kotlin/profile.ts";
export * from "../php/profile.ts";
export * from "../protobuf/profile.ts";
export * from "../python/profile.ts";
export * from "../ruby/profile.ts";
export * from "../rust/profile.ts";
export * from "../svelte/profile.ts";
export * from "../typescript/profile.ts";
export * from "../vue/profile.ts";
