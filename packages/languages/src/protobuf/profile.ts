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
  literals: { fenceNames: ["proto", "protobuf"], forms: [SLASHES, BLOCK, quotedInLine('"'), quotedInLine("'")] },
  traces: {},
  load: async () => (await import("./index.ts")).protobuf,
};
