/**
 * Takes out each outermost pair of brackets, with all that it holds, in one pass. `replace` gives what stands for it,
 * from where it opens and where it ends. One that is never closed runs to the end of the text.
 */
export function replaceBrackets(
  text: string,
  [opener, closer]: "<>" | "()" | "[]" | "{}",
  replace: (start: number, end: number) => string = () => "",
): string {
  let [result, depth, start] = ["", 0, 0];
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === opener && depth++ === 0) start = index;
    else if (depth === 0) result += character;
    else if (character === closer && --depth === 0) result += replace(start, index + 1);
  }
  return depth > 0 ? result + replace(start, text.length) : result;
}
