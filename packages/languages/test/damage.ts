// Damages one declaration of a file, as an editor's unsaved work would. Every line keeps its number.
import { codeOf } from "../src/syntax/recovery/code-lines.ts";

/** Gives whole numbers below a bound, the same ones for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const LONG_QUOTES = { py: '"""', java: '"""', kt: '"""', cs: '@"', ts: "`", tsx: "`", js: "`", go: "`" };

const inserting = (texts) => (line, at, pick) => `${line.slice(0, at)} ${texts[pick(texts.length)]} ${line.slice(at)}`;

/** Each takes a line and a place between its tokens. */
export function damagesFor(extension) {
  const [isRuby, hasBlockComments] = [extension === "rb", !["py", "rb"].includes(extension)];
  return {
    "an unclosed bracket": inserting(["(", "[", "{", "f(a, [", ...(isRuby ? ["; if a"] : [])]),
    "an unclosed string": inserting(['"half', `${LONG_QUOTES[extension] ?? "'"}half`]),
    ...(hasBlockComments && { "an unclosed comment": inserting(["/* half"]) }),
    "a stray closer": inserting([")", "]", "}", ...(isRuby ? ["; end;"] : [])]),
    "a cut line": (line, at) => line.slice(0, at),
    garbage: inserting(["= = ,", ", , => =", ". ; ?? ,", "class ,", "else = 1 1"]),
  };
}

/** Damages a line of the object that is none of its members'. Also gives the objects that the damage is part of. */
export function damaged(text, literals, objects, object, damage, pick) {
  const [lines, code] = [text.split("\n"), codeOf(text, literals)];
  const holds = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
  const members = objects.filter((other) => other.kind !== "module" && holds(object, other) && !holds(other, object));
  const places = [];
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    const isIn = ({ start, end }) => start <= index + 1 && index + 1 <= end;
    if (isIn(object) && !members.some(isIn)) {
      for (const token of code.slice(offset, offset + line.length).matchAll(/[\w$]+|[^\w\s$]+/g)) {
        const at = token.index + token[0].length;
        // Zeros stand for a literal, which may go on in the next line.
        if (code[offset + at] !== "0") places.push([index, at]);
      }
    }
    offset += line.length + 1;
  }
  if (places.length === 0) return undefined;
  const [index, at] = places[pick(places.length)];
  const line = damage(lines[index], at, pick);
  const onLine = objects.filter(({ line }) => line === index + 1);
  const lost = objects.filter((other) => [object, ...onLine].some((hit) => hit.kind !== "module" && holds(hit, other)));
  return { text: lines.with(index, line).join("\n"), number: index + 1, line, lost };
}
