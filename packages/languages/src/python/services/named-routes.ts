// The path of a route that is asked for by its name.
import { type Framework, hole, type Rule } from "@vital/model";

const pathNamed: Rule = (call) => {
  const name = call.value(0, "viewname", "endpoint", "name");
  return name?.kind === "text" && !name.text.includes("{") ? `{@${name.text}}` : hole("route");
};

export const namedRoutes: Framework = {
  libraries: [
    "django.urls",
    "django.shortcuts",
    "django.core.urlresolvers",
    "rest_framework.reverse",
    "flask",
    "quart",
  ],
  exports: { "reverse reverse_lazy": pathNamed },
};

/** These are named like an address, which is enough to keep what they give. */
export const urlBuilders: Framework = {
  isPure: true,
  libraries: ["flask", "quart"],
  exports: { url_for: pathNamed },
  methods: { "url_for url_path_for reverse_url route_reverse": pathNamed },
};
