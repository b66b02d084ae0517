import { storeOf } from "./workspace.ts";

/** Makes a repo look as another extractor left it: with facts that cannot be read, and with no edges. */
export function outdate(options, repo) {
  return storeOf(options).write(async (draft) => {
    const states = await draft.fileStates(repo);
    const texts = await draft.files(states.map(({ path }) => ({ repo, path })));
    const facts = { extractor: 0, surface: "old", surfaceHash: "old", references: "old", objects: [], termCount: 0 };
    await draft.putFiles(
      repo,
      states.map((state, index) => ({ ...state, ...facts, text: texts[index].text })),
    );
    const record = (await draft.repoRecords()).find(({ name }) => name === repo);
    await draft.putRepo({ ...record, extractor: 0 });
  });
}
