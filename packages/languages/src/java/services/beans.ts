// What a container injects: settings, classes of settings, beans, and the mocks that tests put in their place.
import {
  type Datum,
  type Framework,
  type Handle,
  isOpen,
  type Rule,
  type RuleCall,
  settingNamed,
  UNKNOWN,
} from "@vital/model";
import { ignored, setting } from "../../formulas/rules.ts";
import { annotationOf } from "./annotated.ts";
import { propertyName } from "./written.ts";

const BEAN = "@bean ";
const CLIENT_TYPE = /^(RestTemplate|RestClient|WebClient|Builder|WebTarget)$/;
const DESTINATION_TYPE = /^(Queue|Exchange|Topic)$/;

/** For a call whose result is no longer the library's client, such as a response. */
export const finished: (call: RuleCall) => Datum = (call) => call.find(UNKNOWN);

/** The names under which a client that is injected may have been given a base URL. */
export const beansFor = ({ name, type }: Datum): string => [name, type].map((key) => BEAN + key).join("\n");

const beanSetting = (name: string, otherwise?: string): string => settingNamed(`bean.${name}`, otherwise);

/** Reads `#{'${topics}'.split(',')}` and `#{ordersQueue.name}`. */
const withoutExpressions = (text: string): string =>
  text
    .replace(/^#\{.*?(\$\{[^{}]*\}).*\}$/, "$1")
    .replace(/^#\{@?(\w+)(?:\.name|\.getName\(\))?\}$/, (_, bean) => beanSetting(bean))
    .replace(/#\{.*\}/, "{}");

/** The name of a queue, an exchange or a topic. One that is injected has that of its bean. */
export function destinationOf(value: Datum | undefined): string {
  const { handle, name = "", type = "", text = "" } = value ?? {};
  if (!handle || handle.path) return withoutExpressions(text);
  return handle.id.startsWith(BEAN) ? beanSetting(handle.id.slice(BEAN.length)) : beanSetting(name, beanSetting(type));
}

/** For an argument that is surely no string. */
export const declaredDestination = (value: Datum | undefined, type: string): string =>
  value?.kind === "unknown"
    ? destinationOf({ ...value, type, handle: { type, id: value.id, path: "" } })
    : destinationOf(value);

/** Offers the base URL or the name of what a method makes, under the bean's name and its type. */
const declaresBean: Rule = (call) => {
  const { handle } = call.isDecorator ? call.owner.datum().result(...call.owner.parameters()) : {};
  if (!handle?.path || isOpen(handle.path)) return;
  const given = call.value(0, "value", "name");
  const name = (given?.kind === "list" ? given.items()[0] : given)?.text ?? call.owner.name;
  for (const key of [name, handle.details?.class ?? handle.type]) {
    if (CLIENT_TYPE.test(handle.type)) call.wire({ is: "base", client: BEAN + key, url: handle.path });
    else if (DESTINATION_TYPE.test(handle.type)) call.wire({ is: "setting", name: `bean.${key}`, value: handle.path });
  }
};

/** The getters of a class of settings give a longer name. A field's own value is the default. One with no field may build a URL. */
const readsSetting: Rule = ({ name, receiver, self }) => {
  const [outer, property] = [self(), propertyName(name)];
  const key = [outer.details?.key, property].filter(Boolean).join(".");
  const held = receiver?.member(property);
  const computed = held || receiver?.kind !== "instance" ? undefined : receiver.member(name)?.result();
  if (computed?.kind === "text" && computed.text.includes("/")) return computed;
  const path = settingNamed(key, held?.kind === "text" && !isOpen(held.text) ? held.text : undefined);
  return { ...outer, path, details: { key } };
};

/** Lombok's getters have no source. */
const readsField: Rule = ({ name, receiver }) => {
  const held = receiver?.kind === "instance" ? receiver.member(propertyName(name)) : undefined;
  return held?.kind === "text" ? held : receiver?.kind === "handle" ? receiver : undefined;
};

function asSettings({ kind, object }: Datum): Handle | undefined {
  const annotation = kind === "instance" && annotationOf(object, /^(ConfigurationProperties|ConfigMapping)$/);
  const key = annotation && (annotation.value(0, "prefix", "value")?.text ?? "");
  return typeof key === "string" ? { type: "settings", id: "", path: "", details: { key } } : undefined;
}

export const injection: Framework = {
  libraries: [
    "org.springframework.beans.factory.annotation",
    "org.springframework.context.annotation",
    "org.springframework.boot.context.properties",
    "org.eclipse.microprofile.config",
    "io.smallrye.config",
    "io.micronaut.context.annotation",
  ],
  exports: {
    Value: (call) => {
      const text = call.value(0, "value")?.text;
      return text && withoutExpressions(text);
    },
    "ConfigProperty Property": setting("name", "defaultValue"),
    "ConfigurationProperties ConfigMapping": ignored,
    Bean: declaresBean,
    Qualifier: (call) => ({ ...finished(call), id: BEAN + call.value(0, "value")?.text }),
  },
};

export const settings: Framework = {
  isPure: true,
  libraries: ["org.springframework.core.env"],
  patterns: [[/^get\w*(?:Url|Uri|Host|Endpoint|Topic|Queue|Exchange)$/, readsField]],
  recognise: asSettings,
  types: {
    Environment: { "getProperty getRequiredProperty": setting() },
    settings: { "toString trim get orElseThrow toUri toURI": ignored, "* .": readsSetting },
  },
};

const mock: Rule = () => ({ type: "mock", id: "", path: "" });

/** What is called on a mock goes nowhere. */
export const mocks: Framework = {
  libraries: [
    "org.mockito",
    "io.mockk",
    "org.springframework.boot.test.mock",
    "org.springframework.test.context.bean",
    "io.quarkus.test",
  ],
  exports: { "Mock MockBean MockitoBean MockK InjectMock mock mockk verify": mock },
  // As in `doThrow(error).when(template).send(…)`.
  methods: { when: (call) => (call.receiver?.name.startsWith("do") ? mock(call) : undefined) },
  types: { mock: { "*": mock } },
};
