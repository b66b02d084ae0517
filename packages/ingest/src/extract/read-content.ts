import { isTextLanguage } from "@vital/languages";
import { type Container, containerOf, redacted, roleOf } from "@vital/languages/profiles";
import { hashText } from "@vital/model";
import { decodeFile } from "@vital/text";
import { LFS_POINTER, SECRET, tooLarge } from "../discover/skip-reasons.ts";
import { MAX_FILE_BYTES } from "../limits.ts";
import { reasonInText } from "./check-text.ts";
import { inMemory, isBlob } from "./is-blob.ts";
import { isMinified } from "./minified.ts";
import { type OpenFile, readFound, withFound } from "./read-found.ts";
import { type Content, failed, type Outcome, refused, type Task } from "./task.ts";

const PRIVATE_KEY = /^\s*-----BEGIN [A-Z0-9 ]*PRIVATE KEY/;
const POINTER =
  /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:\w+\r?\nsize \d+\s*$/;
const LARGEST_POINTER = 1024;

const isPointer = (bytes: Buffer): boolean => bytes.length < LARGEST_POINTER && POINTER.test(bytes.toString("latin1"));

const unread = ({ reason }: { reason: string }): Outcome => ({ is: "refused", reason, isPermanent: false });

/** Gives the outcome at once, if there is nothing to parse. Throws only if the machine fails. */
export async function readContent(task: Task): Promise<Content | Outcome> {
  const { root, path, maxFileBytes = MAX_FILE_BYTES } = task;
  const container = containerOf(path);
  if (container) {
    const outcome = withFound(root, path, (file) => unwrap(file, container, task));
    return "is" in outcome ? outcome : unread(outcome);
  }
  const bytes = readFound(root, path, maxFileBytes);
  if ("reason" in bytes) return unread(bytes);
  try {
    return checkContent(bytes, task);
  } catch (error) {
    return failed(error);
  }
}

function checkContent(bytes: Buffer, task: Task): Content | Outcome {
  const { blob, encoding } = task;
  if (isPointer(bytes)) return refused(LFS_POINTER);
  const written = decodeFile(bytes, () => encoding);
  if (written === undefined) return refused("binary, or UTF-16 with no byte order mark");
  const reason = reasonInContent(written, task);
  if (reason) return refused(reason);
  // git keeps a file that has a `working-tree-encoding` as UTF-8, with either kind of line end.
  const converted = encoding ? [written, written.replaceAll("\n", "\r\n")].map((form) => Buffer.from(form)) : [];
  return contentOf(written, ![bytes, ...converted].some((content) => isBlob(inMemory(content), blob)), task);
}

export function reasonInContent(
  text: string,
  { path, language, marks }: Pick<Task, "path" | "language" | "marks">,
): string | undefined {
  if (PRIVATE_KEY.test(text.slice(0, 200))) return SECRET;
  if (isMinified(path, text)) return "minified";
  return isTextLanguage(language) ? reasonInText(path, text, marks) : undefined;
}

/** The limit on size is for the text that the file holds. */
function unwrap(file: OpenFile, container: Container, task: Task): Content | Outcome {
  const { blob, maxFileBytes = MAX_FILE_BYTES } = task;
  const [start] = file.chunks(LARGEST_POINTER);
  if (start && isPointer(start)) return refused(LFS_POINTER);
  const written = container.unwrap(file.chunks());
  if (typeof written !== "string") return refused(written.reason);
  if (Buffer.byteLength(written) > maxFileBytes) return refused(tooLarge(maxFileBytes));
  return contentOf(written, !isBlob(file, blob), task);
}

function contentOf(written: string, dirty: boolean, { path, stamp, marks, known, redact }: Task): Content | Outcome {
  // Before it is hashed or queued: a short secret could be guessed from a hash.
  const text = redact ? redacted(written, path) : written;
  const hash = hashText(text);
  return known?.hash === hash && known.role === roleOf(path, text, marks)
    ? { is: "unchanged", state: { ...known, stamp, dirty } }
    : { is: "read", text, hash, dirty };
}
