// The texts in a question or a log that may name endpoints. Most questions have none, and so need no table.
import { distinct } from "@vital/model";
import { METHODS } from "./named.ts";

const MOST_MENTIONS = 20;
const LONGEST_QUESTION = 200;

/** An access log may put quotes, a bar or a field's name between a method and its path. */
const HTTP = new RegExp(
  `(?:\\b(${METHODS})["',| ]+(?:"?\\w+"?[=:] ?"?)?|(?<=^|[\\s"'\`(=]))((?:(?:https?|wss?)://|localhost(?=[:/])|/)[^\\s"'\`|]{0,2000})`,
  "g",
);
const RPC = /(?<![\w./])(?:\w+\.){0,8}[A-Z]\w*\/[A-Za-z]\w*(?![\w/]|\.\w)/g;
/** A path that ends as a source file's does, with or without a line. */
const FILE = /\.[a-z]\w{0,5}(?::\d+)*$/i;
const ABOUT_MESSAGES = /\b(topic|queue|channel|subject|event|job|message|publish|subscri|consume)/i;
const JOINED_WORDS = /(?<![\w./:-])[A-Za-z][A-Za-z\d]*(?:[._:-][A-Za-z\d]+)+(?![\w/(])/g;
const BESIDE_KIND =
  /\b(?:topic|queue|channel|subject) ["'`]?(\w+)\b(?![.:-]\w)|(?<![.:-])\b(\w+)["'`]? (?=topic|queue|channel)/gi;

function httpIn(query: string): string[] {
  return [...query.matchAll(HTTP)].flatMap(([, method, written = ""]) => {
    const url = written.replace(/[.,;:!?)\]]{1,8}$/, "");
    if (method) return `${method} ${url}`;
    return /\w/.test(url) && !url.startsWith("//") && !FILE.test(url.replace(/^\w+:\/\/[^/]*|\?.*/g, "")) ? url : [];
  });
}

/** Any name in code could be a topic's, so the question must speak of messages, or the name be spelt as few but topics are. */
function topicsIn(query: string): string[] {
  const joined = [...query.matchAll(JOINED_WORDS)].map(([name]) => name);
  if (ABOUT_MESSAGES.test(query))
    return [...joined, ...[...query.matchAll(BESIDE_KIND)].map(([, after, before]) => after ?? before ?? "")];
  return joined.filter(
    (name) => name === query || (query.length <= LONGEST_QUESTION && /^[a-z\d]+([.:][a-z\d_-]+)+$/.test(name)),
  );
}

export const mentionsIn = (query: string): string[] =>
  distinct([...httpIn(query), ...(query.match(RPC) ?? []), ...topicsIn(query)]).slice(0, MOST_MENTIONS);
