import type { Framework, Rule } from "@vital/model";

const givesReceiver: Rule = (call) => {
  const value = call.name === "with" ? call.value(0) : call.receiver;
  return value?.handle && { ...value, handle: { ...value.handle, inner: value.handle } };
};

/** Their blocks are given the client or router that they are called on. */
export const scopeFunctions: Framework = { isGlobal: true, methods: { "apply also use with": givesReceiver } };
