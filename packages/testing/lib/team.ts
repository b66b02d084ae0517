// A team as users run it, on real servers.

import { terminal, until } from "./command.ts";
import { cypherIn } from "./servers.ts";

export function team(files) {
  const space = terminal(files);
  const worker = async (env) => {
    const started = space.start(["worker"], env);
    await started.says("Serving");
    return started;
  };
  const queue = async () => (await space.vital.status()).queue;
  const drained = () => until(async () => (await queue()).requests.length === 0, 250);
  return { ...space, worker, queue, drained, cypher: cypherIn(space.options.workspace) };
}
