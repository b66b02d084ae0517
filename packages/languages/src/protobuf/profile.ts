import { BLOCK, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";
import type { Profile } from "../profiles/profile.ts";

export const protobuf: Profile = {
  name: "protobuf",
  title: "Protocol Buffers",
  family: "protobuf",
  extensions: [".proto"],
  grammars: {},
  highlight: "protobuf",
  isContract: true,
  generatedNames(name): string[] {
    const camel = name.replace(/_+(\w)/g, (_, letter: string) => letter.toUpperCase());
    const pascal = camel.charAt(0).toUpperCase() + camel.slice(1);
    return [camel, pascal, `get${pascal}`, `Get${pascal}`, `set${pascal}`];
  },
  literals: { fenceNames: ["proto", "protobuf"], forms: [SLASHES, BLOCK, quotedInLine('"'), quotedInLine("'")] },
  traces: {},
  load: async () => (await import("./index.ts")).protobuf,
};
