// What builds a string or a URL, in Java and in Kotlin.
import {
  type Datum,
  type Framework,
  type Handle,
  joinPaths,
  type Rule,
  type RuleCall,
  type Rules,
  underBase,
} from "@vital/model";
import { fillFormat, ignored, passes, setting, textsIn } from "../../formulas/rules.ts";

const PERCENT = /%(?:(\d+)\$)?[-#+ 0,(]*\d*(?:\.\d+)?[sSdxXfb]/g;

function formatted(format: Datum | undefined, values: Datum[]): string | undefined {
  return format && fillFormat(format.text, PERCENT, values);
}

/** A locale may come first. */
const formats: Rule = (call) => {
  const values = call.values();
  const [format, ...rest] = values[0]?.kind !== "text" && values[1]?.text.includes("%") ? values.slice(1) : values;
  return formatted(format, rest);
};

const allTexts = (values: Datum[]): string[] => values.flatMap(textsIn);

const asList: Rule = (call) => {
  const items = call.values().flatMap((value) => (value.kind === "list" ? value.items() : value));
  const [first] = items;
  return first && { ...first, kind: "list", text: "{}", handle: undefined, items: () => items };
};

/** Takes `(url)`, `(base, url)`, `(scheme, host, path)` or `(scheme, host, port, path)`. */
const makesUrl: Rule = (call) => {
  const [first = "", second, ...rest] = allTexts(call.values());
  if (second === undefined) return first;
  return rest.length === 0
    ? underBase(first, second)
    : joinPaths(`${first}://${second}`, rest.find((part) => part.includes("/")) ?? "{}");
};

const urlBuilder: Rule = (call) => ({ type: "UriBuilder", id: call.id, path: call.value(0)?.text ?? "" });

const ORIGIN = /^[^/]*\/\/[^/]*|^\$?\{[^/]*\}/;

export const originOf = (url: string): string | undefined => ORIGIN.exec(url)?.[0];

const withPath = (call: RuleCall, path: string): Handle => ({ ...call.self(), path });

/** Each gives the builder with a longer URL. */
export const URL_STEPS: Rules = {
  "path pathSegment segment addPathSegment addPathSegments addEncodedPathSegment addEncodedPathSegments appendPath appendEncodedPath appendPathSegments":
    (call) => withPath(call, joinPaths(call.self().path || "/", ...allTexts(call.values()))),
  "replacePath setPath setPathSegments encodedPath": (call) =>
    withPath(call, joinPaths(originOf(call.self().path) ?? "/", ...allTexts(call.values()))),
  "host setHost authority": (call) =>
    withPath(call, joinPaths(`http://${call.value(0)?.text}`, call.self().path.replace(ORIGIN, ""))),
};

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  libraries: [
    "java.net",
    "org.springframework.web.util",
    "android.net",
    "okhttp3",
    "io.ktor.http",
    "org.apache.http.client.utils",
    "org.apache.hc.core5.net",
  ],
  exports: {
    "String.format": formats,
    "MessageFormat.format": (call) =>
      call.value(0)?.text.replace(/\{(\d+)\}/g, (_, place) => call.value(Number(place) + 1)?.text ?? "{}"),
    "String.join": (call) => allTexts(call.values().slice(1)).join(call.value(0)?.text),
    "String.valueOf Objects.requireNonNull requireNotNull checkNotNull URLEncoder.encode URI.create Uri.parse HttpUrl.parse HttpUrl.get Url Pattern.compile":
      passes(0),
    "StringBuilder StringBuffer": (call) => (call.value(0)?.text ?? "").replace(/^\d+$/, ""),
    "URL URI": makesUrl,
    "Paths.get": ignored,
    "Optional.of Optional.ofNullable UriTemplate": passes(0),
    "StringUtils.join": (call) => (call.value(0)?.kind === "list" ? undefined : allTexts(call.values()).join("")),
    "List.of Set.of Arrays.asList Collections.singleton Collections.singletonList ImmutableList.of Lists.newArrayList listOf setOf arrayOf mutableListOf":
      asList,
    "System.getenv System.getProperty": (call) =>
      setting()(call) ?? (call.value(0) ? undefined : { type: "<variables>", id: "", path: "" }),
    [[
      "UriComponentsBuilder.fromUriString UriComponentsBuilder.fromHttpUrl UriComponentsBuilder.fromUri",
      "UriComponentsBuilder.fromPath UriComponentsBuilder.newInstance UriBuilder.fromUri UriBuilder.fromPath",
      "UriBuilder.of URIBuilder HttpUrl.Builder Uri.Builder URLBuilder",
    ].join(" ")]: urlBuilder,
  },
  // A servlet hands its own request on with these.
  methods: { "getRequestDispatcher sendRedirect": ignored },
  namedLike: { HttpMethod: /^(Http|Request)Method$/ },
  types: {
    HttpMethod: { ".": ({ name }) => name.toUpperCase(), "valueOf resolve": passes(0) },
    "<variables>": { "get getOrDefault": setting() },
    text: {
      orElse: ({ receiver, value }) =>
        receiver?.text.replace(/^(\$\{[^:{}]*)\}$/, (whole, start) =>
          value(0)?.kind === "text" ? `${start}:${value(0)?.text}}` : whole,
        ),
      // An enum's constant is the text that it was made with.
      ".": ({ name, receiver }) => (/name|value|topic|path|ur[il]/i.test(name) ? receiver : undefined),
      "name toString trim strip trimEnd trimIndent removeSuffix replace replaceAll replaceFirst intern toURI toURL toUri toHttpUrl toHttpUrlOrNull toASCIIString normalize orEmpty expand":
        passes(),
      "concat append plus": (call) => `${call.receiver?.text}${call.value(0)?.text ?? ""}`,
      "formatted format": (call) => formatted(call.receiver, call.values()),
      resolve: (call) => underBase(call.receiver?.text ?? "", call.value(0)?.text ?? ""),
      "newBuilder buildUpon": (call) => ({ type: "UriBuilder", id: call.id, path: call.receiver?.text ?? "" }),
    },
    list: { joinToString: (call) => textsIn(call.receiver).join(call.value(0, "separator")?.text ?? ",") },
    "UriBuilder UriComponentsBuilder URIBuilder": {
      ...URL_STEPS,
      "toUriString toUri toString buildString": (call) => call.self().path || undefined,
      "*": passes(),
    },
  },
};
