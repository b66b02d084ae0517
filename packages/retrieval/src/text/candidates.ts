import { bestBy, type GraphObject, type LineRange } from "@vital/model";
import { candidateOf, type Source } from "../candidate.ts";

/** Shared among the required passages. */
const REQUIRED_RELEVANCE = 0.1;

/** The prose and configuration that may answer a question. */
export const matchingText: Source = ({ question, cache }) => {
  if (!question) return [];
  const { text, share } = question;
  return [...text.offered].map(([id, probability]) => {
    const object = cache.get(id);
    return { object, relevance: text.share * probability * share, reasons: () => text.reasonsFor(object) };
  });
};

/** What the query points at is shown. So is the best passage of a file that its title names, and a heading that it is. */
export const namedText: Source = ({ question, cache }) => {
  if (!question) return [];
  const { named, headed, odds } = question.text;
  const required: [GraphObject, reason: string, focus?: LineRange[]][] = [];
  for (const { passages, pointed, isInTitle, matchingFiles } of named) {
    const [best] = isInTitle && matchingFiles === 1 ? bestBy(passages, ({ id }) => odds.get(id) ?? 0) : [];
    if (pointed) required.push([pointed.object, "the query points at it", pointed.focus]);
    else if (best) required.push([best, "the query names its file"]);
  }
  if (headed[0] && headed.length === 1) required.push([headed[0], "the query is its heading"]);
  const relevance = (REQUIRED_RELEVANCE / required.length) * question.share;
  return required.map(([{ id }, reason, focus]) => {
    return { ...candidateOf(cache.get(id), relevance, reason), required: true, focus };
  });
};
