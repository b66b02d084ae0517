// A route that is written as a regular expression, as the patterns that it stands for.

const MOST_FORMS = 6;
/** A hole, an escape, a class, a group's start or any other character; and then how often it may come. */
const TOKEN =
  /(\$?\{[^\d,][^{}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\(\?(?:P?<\w+>|<?[:=!]|[a-z]+)|.)((?:[*+?]|\{[\d,]+\})\??)?/gs;
const NUMBER = /^(\\d|\[0-9\])([+*]|\{[\d,]+\})?$/;
const ANY_PATH = /^\.[*+]\??$|^\[[^^][^\]]*\/[^\]]*\][*+]$/;

interface Token {
  text: string;
  repeat: string;
}

const parameter = (name: string, source: string): string =>
  ANY_PATH.test(source) ? `{*${name}}` : NUMBER.test(source) ? `{${name}:int}` : `{${name}}`;

function formsOfToken({ text, repeat }: Token): string[] {
  if (/^([$^]|\\[AZb])$/.test(text)) return [""];
  const isLiteral = text.length > 1 ? /^\\\W|\}$/.test(text) : text !== "." || repeat === "";
  const literal = text.replace(/^\\/, "");
  if (!isLiteral) return [parameter("", text + repeat)];
  return repeat === "?" && literal !== "/" ? [literal, ""] : [literal];
}

/** Takes the tokens up to the group's end. Gives each way to write them, their source, and how often the group comes. */
function readGroup(tokens: Token[]): { forms: string[]; source: string; repeat: string } {
  const done: string[] = [];
  let [forms, source] = [[""], ""];
  let token = tokens.pop();
  for (; token && token.text !== ")"; token = tokens.pop()) {
    source += token.text + token.repeat;
    if (token.text === "|") done.push(...forms);
    const next =
      token.text === "|" ? undefined : token.text.startsWith("(") ? formsOfGroup(token, tokens) : formsOfToken(token);
    forms = next ? forms.flatMap((form) => next.map((part) => form + part)).slice(0, MOST_FORMS) : [""];
  }
  return { forms: [...done, ...forms], source, repeat: token?.repeat ?? "" };
}

function formsOfGroup({ text: opening }: Token, tokens: Token[]): string[] {
  const { forms, source, repeat } = readGroup(tokens);
  if (/[=!a-z]$/.test(opening)) return [""];
  const name = /<(\w+)>/.exec(opening)?.[1];
  const isWritten = forms.length <= MOST_FORMS && forms.every((form) => !form.includes("{"));
  const isParameter = name !== undefined || (opening === "(" && !isWritten && !/^\/|\/$|\(/.test(source));
  const own = isParameter || forms.length > MOST_FORMS ? [parameter(name ?? "", source)] : forms;
  return /^[?*]/.test(repeat) ? [...own, ""] : own;
}

/** One for each choice of its optional parts, up to a few. */
export function patternsOfRegex(regex: string): string[] {
  const tokens = [...regex.matchAll(TOKEN)].map(([, text = "", repeat = ""]) => ({ text, repeat }));
  const { forms } = readGroup(tokens.reverse());
  // Only a parameter that is a whole segment, and the last, takes the rest of the path.
  const plain = forms.map((form) => form.replace(/(?<=[^/])\{\*|\{\*(?=\w*\}\/?[^/])/g, "{").replace(/(\{\})+/g, "{}"));
  // At the start, a parameter would be taken for a prefix that is not known.
  const rooted = /^\^?\$?\{/.test(regex) ? plain : plain.map((form) => form.replace(/^(?=\{)/, "/"));
  return [...new Map(rooted.map((form) => [form.replace(/\/$/, ""), form])).values()].slice(0, MOST_FORMS);
}
