import { baseName } from "@vital/model";

export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set(["node_modules", "bower_components", "site-packages"]);
/** A Python environment may have any name, so it is known by what it holds. */
const ENVIRONMENT_MARKS: ReadonlySet<string> = new Set(["pyvenv.cfg", "conda-meta"]);
const SECRET_FILE =
  /^\.env($|[.-])|^\.envrc$|\.env$|\.(pem|key|p8|p12|pfx|ppk|jks|keystore)$|^id_(rsa|dsa|ecdsa|ed25519)$/i;
const PRIVATE_KEY = /^\s*-----BEGIN [A-Z0-9 ]*PRIVATE KEY/;

export const SECRET = "secrets: key and .env files are never stored";

export const DEPENDENCIES = "installed dependencies";

export const hasDependencyName = (folder: string): boolean => DEPENDENCY_FOLDERS.has(baseName(folder));

export const marksEnvironment = (path: string): boolean => ENVIRONMENT_MARKS.has(baseName(path));

export const hasSecretName = (path: string): boolean => SECRET_FILE.test(baseName(path));

export const isPrivateKey = (text: string): boolean => PRIVATE_KEY.test(text.slice(0, 200));
