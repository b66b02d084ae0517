import { readFileSync } from "node:fs";
import { FORGE_KINDS } from "@vital/git/forges";
import { codeOf, VitalError } from "@vital/model";
import { decodeFile } from "@vital/text";
import { type ParseError, parse } from "jsonc-parser";
import * as z from "zod";
import { fileSize, flag, interval, request, revision, text, texts } from "./schemas.ts";
import { atPlace, validated } from "./validated.ts";

const NOT_A_PROVIDER = 'must be the name of a repo, as "vital status" lists it';

const providers = z
  .record(z.string(), z.string({ error: NOT_A_PROVIDER }).regex(/^[^/]+$/, { error: NOT_A_PROVIDER }), {
    error: 'must name a repo for each package, as in { "PACKAGE": "REPO" }',
  })
  .optional();

const NOT_A_SERVICE = "must be a repo, a REPO/FOLDER, or null for a service outside the workspace";

const services = z
  .record(
    z.string(),
    z
      .string({ error: NOT_A_SERVICE })
      .regex(/^[^/\s]/, { error: NOT_A_SERVICE })
      .nullable(),
    {
      error: 'must name a repo for each host, setting or prefix, as in { "billing.example.com": "billing" }',
    },
  )
  .optional();

const repo = request({
  source: text,
  name: text
    .regex(/\S/, { error: "must not be empty" })
    .regex(/^[^=/\\]*$/, { error: "must be a name with no =, / or \\ in it" })
    .optional(),
  ref: revision.default(""),
  exclude: texts.default([]),
  include: texts.default([]),
  maxFileSize: fileSize.default(0),
  every: interval.default(0),
  providers,
  services,
});

const schema = request({
  workspace: text.optional(),
  repos: z
    .array(
      z.preprocess((entry) => (typeof entry === "string" ? { source: entry } : entry), repo),
      { error: "must be a list of repos" },
    )
    .default([]),
  providers,
  services,
  redact: flag.default(true),
  forges: z
    .record(z.string(), z.enum(FORGE_KINDS, { error: `must be one of: ${FORGE_KINDS.join(", ")}` }), {
      error: 'must name a kind for each host, as in { "git.example.com": "gitlab" }',
    })
    .default({}),
});

export interface Config extends z.output<typeof schema> {
  file: string;
}

export function readConfig(file: string): Config {
  return atPlace(file, () => ({ ...validated(schema, parseJson(readText(file)), "It"), file }));
}

function readText(file: string): string {
  try {
    return decodeFile(readFileSync(file)) ?? "";
  } catch (cause) {
    throw new VitalError("usage", `It cannot be read (${codeOf(cause)}). Check the path.`, { cause });
  }
}

/** Comments and trailing commas are allowed. No message quotes the text, which may hold a token. */
function parseJson(source: string): unknown {
  const errors: ParseError[] = [];
  try {
    const value = parse(source, errors, { allowTrailingComma: true });
    if (!errors[0]) return value;
  } catch (error) {
    // Brackets that nest too deeply for the stack.
    if (!(error instanceof RangeError)) throw error;
  }
  const line = source.slice(0, errors[0]?.offset ?? 0).split("\n").length;
  throw new VitalError("usage", `Line ${line} is not JSON. Write it as { "repos": [{ "source": "../api" }] }.`);
}
