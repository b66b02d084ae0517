// FUZZ_RUNS multiplies every property's runs, and FUZZ_SEED gives other inputs.
import { VitalError } from "@vital/model";
import fc from "fast-check";

export const settings = (runs) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: runs * Number(process.env.FUZZ_RUNS ?? 1),
});

/** What parsers give a meaning to, and what JavaScript does. */
const MARKS = [
  ..."\n\r\t \0/\\.:#~@$%-+*,;=|?\"'`()[]{}<>\u2028\ufeff\ud800é😀",
  ...["..", "::", "->", "\r\n", "\x1b[0m", "%zz", "```", "0", "-1", "1e9", "4294967296", "9".repeat(400)],
  ...["__proto__", "constructor", "toString", "null"],
];

const mark = fc.constantFrom(...MARKS);
const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.oneof(mark, fc.string({ maxLength: 3 })) }),
);

const EDITS = {
  insert: (tokens, at, text) => tokens.toSpliced(at, 0, text),
  replace: (tokens, at, text) => tokens.toSpliced(at, 1, text),
  drop: (tokens, at, _, length) => tokens.toSpliced(at, length),
  repeat: (tokens, at, _, length) => tokens.toSpliced(at, 0, ...tokens.slice(at, at + length)),
  end: (tokens, at) => tokens.slice(0, at),
  start: (tokens, at) => tokens.slice(at),
};

const tokensOf = (text) => text.match(/\d+|[A-Za-z_]+|./gs) ?? [];

/** Arbitrary text; or more often a real sample with a few edits, which may bring in pieces of the others. */
export function textsLike(samples) {
  const piece = fc.oneof(mark, fc.constantFrom(...samples.flatMap((sample) => sample.split(/(?<=\s)/))));
  const edit = fc.tuple(
    fc.constantFrom(...Object.keys(EDITS)),
    fc.noBias(fc.nat()),
    piece,
    fc.integer({ min: 1, max: 12 }),
  );
  const mutant = fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 }))
    .map(([sample, edits]) =>
      edits
        .reduce(
          (tokens, [kind, at, ...rest]) => EDITS[kind](tokens, at % (tokens.length + 1), ...rest),
          tokensOf(sample),
        )
        .join(""),
    );
  return fc.oneof({ arbitrary: mutant, weight: 5 }, anyText);
}

const AWKWARD = [null, 0, -1, 1.5, 1e300, "", true, [], {}, [[]], { toString: 1 }, { length: 1e9 }];

function withOneChange(value, [step, ...steps], other) {
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return other;
  const key = keys[step % keys.length];
  return Object.assign(structuredClone(value), { [key]: withOneChange(value[key], steps, other) });
}

/** A real value with one of its parts replaced by any other, which edits to its text seldom give. */
export const valuesLike = (samples) =>
  fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(fc.noBias(fc.nat()), { minLength: 1, maxLength: 5 }),
      fc.oneof(fc.constantFrom(...AWKWARD), mark, fc.jsonValue({ maxDepth: 2 })),
    )
    .map((parts) => withOneChange(...parts));

export const jsonLike = (samples) =>
  fc.oneof(
    textsLike(samples.map((sample) => JSON.stringify(sample))),
    valuesLike(samples).map((value) => JSON.stringify(value)),
  );

/** What the work gives, or undefined if it refuses. Any other error fails the property. */
export async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof VitalError) return undefined;
    throw error;
  }
}
