const MOST_ROUNDS = 8;
const LONGEST = 500;

/**
 * Fills in a build tool's properties, which may name others. `placeholder` is global, and one of its groups has the
 * name. Undefined if any stays unknown.
 */
export function filled(
  text: string,
  placeholder: RegExp,
  propertyOf: (name: string) => string | undefined,
): string | undefined {
  let result = text;
  for (let round = 0; round < MOST_ROUNDS && result.includes("$") && result.length < LONGEST; round++) {
    result = result.replace(placeholder, (whole, first, second) => propertyOf(first ?? second) ?? whole);
  }
  return result.includes("$") ? undefined : result;
}
