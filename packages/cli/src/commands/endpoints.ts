import { describeEndpoints } from "@vital/describe";
import type { EndpointsRequest } from "@vital/engine";
import { Option } from "commander";
import { collect, type JsonFlag } from "../flags.ts";
import { print } from "../output.ts";
import type { VitalCommand } from "../vital-command.ts";

interface Flags extends JsonFlag, Pick<EndpointsRequest, "protocol" | "only" | "limit"> {
  repo?: string[];
}

export function addEndpoints(program: VitalCommand): void {
  program
    .command("endpoints")
    .description("list routes, RPCs and topics with their handlers and callers, and the requests that reach none")
    .argument("[query...]", "a route, a URL, an RPC or a topic; or words of one, or of its handler's id")
    .option("--repo <name>", "list only what this repo serves and requests; may be repeated", collect)
    .addOption(new Option("--protocol <name>", "list only this kind").choices(["http", "grpc", "topic"]))
    .addOption(
      new Option("--only <list>", "only the endpoints without callers, or the requests that nothing serves").choices([
        "uncalled",
        "unserved",
      ]),
    )
    .limitOption("entries in each list", 50)
    .queryOptions()
    .examples("vital endpoints", "vital endpoints POST /users/signup", "vital endpoints --repo api --only uncalled")
    .vitalAction(async (vital, words: string[], flags: Flags) => {
      const { repo: repos, protocol, only, limit } = flags;
      const query = words.join(" ").trim() || undefined;
      await print(await vital.endpoints({ query, repos, protocol, only, limit }), flags, describeEndpoints);
    });
}
