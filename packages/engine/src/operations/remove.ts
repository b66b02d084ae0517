import { removeRepo } from "@vital/ingest";
import { operation } from "../operation.ts";
import { request, text } from "../schemas.ts";

export const removeOperation = operation({
  input: request({ repo: text }),
  async run({ repo }, { store }): Promise<{ removed: string }> {
    // A write would make the store if there were none.
    await store.read(async () => {});
    await removeRepo(store, repo);
    return { removed: repo };
  },
});
