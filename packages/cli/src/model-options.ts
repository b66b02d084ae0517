import { VitalError } from "@vital/engine";
import type { Options } from "@vital/evaluation";
import { type Command, InvalidArgumentError, Option } from "commander";
import { toCount } from "./shared-options.ts";

const GROUP = "Generation:";

export interface ModelFlags {
  model?: string;
  backend: "openai" | "anthropic";
  baseUrl?: string;
  maxTokens: number;
  temperature?: number;
  samples: number;
  concurrency: number;
  retries: number;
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

export function withModelOptions(command: Command): Command {
  const options = [
    new Option("--model <name>", "generate answers with this model; without it, only contexts are measured"),
    new Option("--backend <api>", "the API that serves the model").choices(["openai", "anthropic"]).default("openai"),
    new Option("--base-url <url>", "the model server's URL, if it is not the API's default").argParser(toUrl),
    new Option("--max-tokens <count>", "the maximum length of an answer, including any thinking")
      .argParser(toCount)
      .default(2048),
    new Option("--temperature <number>", "the sampling temperature (default: the server's)").argParser(toTemperature),
    new Option("--samples <count>", "how many answers to generate for each prompt").argParser(toCount).default(1),
    new Option("--concurrency <count>", "how many requests to send at once").argParser(toCount).default(4),
    new Option("--retries <count>", "how often to retry after a lost connection, a rate limit or a server error")
      .argParser(toRetries)
      .default(5),
  ];
  for (const option of options) command.addOption(option.helpGroup(GROUP));
  return command;
}

export function modelOf(flags: ModelFlags, command: Command): Options["model"] {
  const { model, backend: backEnd, baseUrl, maxTokens, temperature, samples, concurrency, retries } = flags;
  if (model) return { model, backEnd, baseUrl, maxTokens, temperature, samples, concurrency, retries };
  const unused = command.options.find(
    (option) => option.helpGroupHeading === GROUP && command.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (unused) throw new VitalError("usage", `${unused.long} needs a model. Name one with --model.`);
  return undefined;
}
