export { namesSecret } from "./key-names.ts";
export { isRedacted, REDACTED, redacted, redactedRemark } from "./redact.ts";
export { hasSecretName, holdsCredentials } from "./secret-files.ts";
