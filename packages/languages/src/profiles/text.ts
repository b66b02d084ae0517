export { redacted, syntaxOf } from "@vital/text";
