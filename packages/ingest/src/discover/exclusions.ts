import { MAX_FILE_BYTES } from "../limits.ts";

const PRIVATE_KEY = /^\s*-----BEGIN [A-Z0-9 ]*PRIVATE KEY/;

export const SECRET = "secrets: key and .env files are never stored";

export const CREDENTIALS = "secrets: files of credentials are never stored";

export const GENERATED = "generated";

export const isPrivateKey = (text: string): boolean => PRIVATE_KEY.test(text.slice(0, 200));

export const LINK = "symbolic link";
export const IRREGULAR = "not a regular file";
export const TOO_LARGE = `too large: over ${MAX_FILE_BYTES / 2 ** 20} MiB`;
