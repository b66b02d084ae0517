import { expect, test } from "vitest";
import { EndpointTable } from "../src/index.ts";

const placeOf = (repo, isTest = false) => ({ repo, path: "main", project: "", isTest });

const takes = (handler, path, broker?, method = "") => ({
  is: "route",
  protocol: "topic",
  handler,
  path,
  broker,
  method,
  line: 1,
});

const binds = (exchange, key, queue) => ({ is: "binding", exchange, key, queue });

/** Gives a function that says who gets a message, with `?` after a guess, or else why nobody does. */
function workspace(wiring) {
  const files = Object.entries(wiring).map(([repo, items]) => ({ ...placeOf(repo, repo === "tests"), items }));
  const table = new EndpointTable(files, []);
  return (path, { repo = "sender", ...rest } = {}) => {
    const request = { protocol: "topic", method: "", from: "send", line: 1, path, ...rest };
    const { outcome, endpoints, isCertain } = table.match(request, placeOf(repo));
    const handlers = endpoints.map(({ handler }) => handler).sort();
    return outcome === "served" ? handlers.join(" ") + (isCertain ? "" : " ?") : outcome;
  };
}

test("every subscriber of the same kind of broker gets a message", () => {
  const send = workspace({
    a: [takes("mail", "orders", "kafka"), takes("cache", "orders", "redis"), takes("send", "orders", "kafka")],
    b: [takes("any", "orders"), takes("both", "users, orders", "kafka"), takes("dotted", "a.b"), takes("ru", "заказы")],
    tests: [takes("spy", "orders", "kafka")],
  });
  expect(send("orders", { broker: "kafka" })).toBe("any both mail");
  expect(send("orders", { broker: "nats" })).toBe("any");
  expect(send("заказы")).toBe("ru");
  expect([send("Orders"), send("a:b"), send("{topic}")]).toEqual(["unserved", "unserved", "unknown"]);
});

test.each([
  ["nats", "orders.*", ["orders.new"], ["orders", "orders.new.eu"]],
  ["nats", "orders.>", ["orders.new", "orders.new.eu"], ["orders", "users.new"]],
  ["nats", "*.new", ["orders.new"], ["new", "eu.orders.new"]],
  ["mqtt", "home/+/heat", ["home/hall/heat"], ["home/heat", "home/a/b/heat"]],
  ["mqtt", "home/#", ["home", "home/a/b"], ["office/a"]],
  ["redis", "news:*", ["news:art", "news:art:new"], ["news", "old:art"]],
  ["redis", "user*", ["user", "users:1"], ["use"]],
  ["kafka", "^orders-.*", ["orders-eu", "orders-eu.new"], ["orders", "old-orders-eu"]],
  ["kafka", "shop\\..*", ["shop.orders"], ["shopping"]],
])("%s reads %s", (broker, pattern, fitting, others) => {
  const send = workspace({ a: [takes("it", pattern, broker)] });
  expect(fitting.map((topic) => send(topic, { broker }))).toEqual(fitting.map(() => "it"));
  expect(others.map((topic) => send(topic, { broker }))).toEqual(others.map(() => "unserved"));
});

test("a hole is sure against a wildcard or a hole, and else a guess", () => {
  const many = ["a", "b", "c", "d"].map((word) => takes(word, `stock.${word}`));
  const send = workspace({
    a: [takes("room", "room:{id}"), takes("all", "log.*"), takes("made", "order.made"), takes("x", "{x}"), ...many],
  });
  expect([send("room:{?name}"), send("log.{level}")]).toEqual(["room", "all"]);
  expect([send("room:7"), send("order.{state}")]).toEqual(["room ?", "made ?"]);
  expect([send("stock.{state}"), send("{x}")]).toEqual(["unserved", "unknown"]);
});

test("an exchange routes by its bindings", () => {
  const send = workspace({
    a: [binds("shop", "order.*", "orders"), takes("order", "orders", "amqp"), takes("decoy", "order.new", "amqp")],
    b: [binds("shop", "#.failed.#", "alarms"), takes("alarm", "alarms", "amqp")],
    c: [binds("logs", "", "{queue}"), takes("print", "{queue}", "amqp")],
    d: [binds("other", "", "{queue}"), takes("other", "{queue}", "amqp")],
    e: [binds("{name}", "user.left", "users"), takes("user", "users", "amqp")],
  });
  const via = (exchange, key) => send(key, { exchange, broker: "amqp" });
  expect(via("shop", "order.new")).toBe("order");
  expect(via("shop", "order.failed")).toBe("alarm order");
  expect(via("shop", "failed")).toBe("alarm");
  expect(via("shop", "orders")).toBe("unserved");
  expect([via("logs", ""), via("logs", "{level}")]).toEqual(["print", "print"]);
  expect(via("", "orders")).toBe("order");
  expect(via("shop", "{key}")).toBe("alarm order ?");
  expect([via("{exchange}", "order.new"), via("shop", "user.left")]).toEqual(["order ?", "user ?"]);
  expect(via("unbound", "alarms")).toBe("alarm ?");
  expect(via("{exchange}", "{key}")).toBe("unknown");
});

test("a job goes to the handler of its name, in its own repo if that has one", () => {
  const send = workspace({
    a: [
      takes("welcome", "mail", "bull", "welcome"),
      takes("rest", "mail", "bull"),
      takes("pdf", "print", "bull", "pdf"),
    ],
    b: [takes("theirs", "mail", "bull", "welcome")],
  });
  const add = (queue, method, repo = "a") => send(queue, { broker: "bull", method, repo });
  expect([add("mail", "welcome"), add("mail", "bye"), add("mail", "")]).toEqual(["welcome", "rest", "rest"]);
  expect(add("mail", "welcome", "c")).toBe("theirs welcome");
  expect(add("mail", "{name}")).toBe("rest welcome ?");
  expect(add("mail", "{?name}")).toBe("rest ?");
  expect(add("print", "png")).toBe("unserved");
});

test("settings give names, and two sides that read one agree unless both have values", () => {
  const set = (name, value) => ({ is: "setting", name, value });
  const send = workspace({
    a: [set("IN", "orders"), takes("orders", `\${IN}`), takes("audit", `\${app.audit-topic}`)],
    sender: [set("OUT", "orders"), set("IN", "users")],
  });
  expect([send(`\${OUT}`), send(`\${NONE:orders}`)]).toEqual(["orders", "orders"]);
  expect([send(`\${APP_AUDIT_TOPIC}`), send(`\${IN}`, { repo: "c" })]).toEqual(["audit ?", "orders ?"]);
  expect([send(`\${IN}`), send(`\${OTHER}`)]).toEqual(["unserved", "unknown"]);
});

test("a mediator's handlers are no endpoints, and take only the very same type", () => {
  const items = [takes("handle", "a/m.cs#Pay", "mediator")];
  const send = workspace({ a: items });
  expect(send("a/m.cs#Pay", { broker: "mediator" })).toBe("handle");
  expect([send("b/m.cs#Pay", { broker: "mediator" }), send("Pay")]).toEqual(["unserved", "unserved"]);
  expect(new EndpointTable([{ ...placeOf("a"), items }], []).endpoints).toEqual([]);
});

test("thousands of patterns are told apart, and thousands of subscribers to one name say nothing", () => {
  const numbers = Array.from({ length: 5000 }, (_, index) => index);
  const send = workspace({
    a: numbers.flatMap((n) => [takes(`h${n}`, `shop.*.e${n}`), takes(`q${n}`, `q${n}`), takes(`same${n}`, "same")]),
    b: numbers.map((n) => binds("x", `#.k${n}`, `q${n}`)),
  });
  expect(numbers.map((n) => send(`shop.eu.e${n}`))).toEqual(numbers.map((n) => `h${n}`));
  expect(numbers.map((n) => send(`a.b.k${n}`, { exchange: "x" }))).toEqual(numbers.map((n) => `q${n}`));
  expect(send("same")).toBe("ambiguous");
});
