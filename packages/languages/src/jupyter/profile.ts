import type { Profile } from "../profiles/profile.ts";
import { literals } from "../python/literals.ts";
import { readNotebook } from "./read-notebook.ts";
import { redactCells } from "./redact-cells.ts";
import { sourceOnLines } from "./source-on-lines.ts";
import { traces } from "./traces.ts";

export const jupyter: Profile = {
  name: "jupyter",
  title: "Jupyter",
  family: "python",
  extensions: [".ipynb"],
  grammars: {},
  highlight: "python",
  folders: [{ contents: "build", path: /(^|\/)\.(ipynb_checkpoints|virtual_documents|jupyter_cache)$/ }],
  container: { unwrap: readNotebook, redact: redactCells, textOnLines: sourceOnLines },
  literals,
  traces,
  load: async () => (await import("./index.ts")).jupyter,
};
