/** The same snapshot or draft, with each of its calls made through `around`. */
export function aroundCalls<Port extends object>(
  port: Port,
  around: (call: () => unknown, name: string) => Promise<unknown>,
): Port {
  return new Proxy(port, {
    get(target, name): unknown {
      const member: unknown = Reflect.get(target, name);
      return typeof member === "function"
        ? (...values: unknown[]) => around(() => member.apply(target, values), String(name))
        : member;
    },
  });
}
