import { createHash } from "node:crypto";
import { isTextLanguage } from "@vital/languages";
import { redacted } from "@vital/languages/profiles";
import { hashText } from "@vital/model";
import { decodeFile } from "@vital/text";
import { SECRET } from "../discover/skip-reasons.ts";
import { reasonInText } from "./check-text.ts";
import { isMinified } from "./minified.ts";
import { readFound } from "./read-found.ts";
import { type Content, failed, type Outcome, refused, type Task } from "./task.ts";

const PRIVATE_KEY = /^\s*-----BEGIN [A-Z0-9 ]*PRIVATE KEY/;

/** Gives the outcome at once, if there is nothing to parse. Throws only if the machine fails. */
export async function readContent(task: Task): Promise<Content | Outcome> {
  const bytes = readFound(task.root, task.path);
  if ("reason" in bytes) return { is: "refused", reason: bytes.reason, isPermanent: false };
  try {
    return checkContent(bytes, task);
  } catch (error) {
    return failed(error);
  }
}

function checkContent(
  bytes: Buffer,
  { path, language, stamp, blob, encoding, known, redact }: Task,
): Content | Outcome {
  const written = decodeFile(bytes, () => encoding);
  if (written === undefined) return refused("binary, or UTF-16 with no byte order mark");
  if (PRIVATE_KEY.test(written.slice(0, 200))) return refused(SECRET);
  if (isMinified(path, written)) return refused("minified");
  const reason = isTextLanguage(language) ? reasonInText(path, written) : undefined;
  if (reason) return refused(reason);
  // Before it is hashed or queued: a short secret could be guessed from a hash.
  const text = redact ? redacted(written, path) : written;
  const hash = hashText(text);
  // git keeps a file that has a `working-tree-encoding` as UTF-8, with either kind of line end.
  const converted = encoding ? [written, written.replaceAll("\n", "\r\n")].map((form) => Buffer.from(form)) : [];
  const dirty = ![bytes, ...converted].some((content) => isBlob(content, blob));
  return known?.hash === hash
    ? { is: "unchanged", state: { ...known, stamp, dirty } }
    : { is: "read", text, hash, dirty };
}

/** Hashed here because `git status` would run the repo's filters. A checkout's CRLF is no difference. */
function isBlob(bytes: Buffer, blob: string | undefined): boolean {
  if (!blob) return false;
  const idOf = (content: Buffer): string =>
    createHash(blob.length === 40 ? "sha1" : "sha256")
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest("hex");
  return (
    idOf(bytes) === blob || idOf(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1")) === blob
  );
}
