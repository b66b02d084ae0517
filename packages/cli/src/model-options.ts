import { VitalError } from "@vital/engine";
import type { Options } from "@vital/evaluation";
import { InvalidArgumentError, Option } from "commander";
import { toCount } from "./flags.ts";
import type { VitalCommand } from "./vital-command.ts";

const GROUP = "Generation:";

type ModelSettings = NonNullable<Options["model"]>;

export interface ModelFlags extends Omit<ModelSettings, "model" | "backEnd"> {
  model?: string;
  backend: ModelSettings["backEnd"];
}

function toTemperature(value: string): number {
  if (!/^\d*\.?\d+$/.test(value) || Number(value) > 2) throw new InvalidArgumentError("Give a number from 0 to 2.");
  return Number(value);
}

function toUrl(value: string): string {
  if (!/^https?:\/\//.test(value) || !URL.canParse(value)) throw new InvalidArgumentError("Give an http or https URL.");
  return value;
}

const toRetries = (value: string): number => (value === "0" ? 0 : toCount(value));

export function withModelOptions(command: VitalCommand): VitalCommand {
  const backend = new Option("--backend <api>", "the API that serves the model").choices(["openai", "anthropic"]);
  return command
    .optionsGroup(GROUP)
    .option("--model <name>", "generate answers with this model; without it, only contexts are measured")
    .addOption(backend.default("openai"))
    .option("--base-url <url>", "the model server's URL, if it is not the API's default", toUrl)
    .option("--max-tokens <count>", "the maximum length of an answer, including any thinking", toCount, 2048)
    .option("--temperature <number>", "the sampling temperature (default: the server's)", toTemperature)
    .option("--samples <count>", "how many answers to generate for each prompt", toCount, 1)
    .option("--concurrency <count>", "how many requests to send at once", toCount, 4)
    .option(
      "--retries <count>",
      "how often to retry after a lost connection, a rate limit or a server error",
      toRetries,
      5,
    );
}

export function modelOf(flags: ModelFlags, command: VitalCommand): Options["model"] {
  const { model, backend: backEnd, baseUrl, maxTokens, temperature, samples, concurrency, retries } = flags;
  if (model) return { model, backEnd, baseUrl, maxTokens, temperature, samples, concurrency, retries };
  const unused = command.options.find(
    (option) => option.helpGroupHeading === GROUP && command.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (unused) throw new VitalError("usage", `${unused.long} needs a model. Name one with --model.`);
  return undefined;
}
