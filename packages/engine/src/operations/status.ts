import type { Status } from "../api.ts";
import { operation } from "../operation.ts";
import { request } from "../schemas.ts";

export const statusOperation = operation({
  input: request({}),
  async run(_, { store, storeFolder }): Promise<Status> {
    const repos = await store.read((snapshot) => snapshot.repos());
    return {
      store: storeFolder,
      repos: repos.map(({ name, source, commit, files, objects }) => ({ name, source, commit, files, objects })),
    };
  },
});
