// The extractors of axum, actix-web and Rocket. A handler takes one apart with a pattern, reads its `.0`, or uses it as
// what it holds.
import { builtIn, PROTOCOL } from "@vital/model";
import { generic, gives, methods, T, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";

const EXTRACTORS = {
  axum: "State Json Extension Query Path Form ConnectInfo",
  axum_extra: "TypedHeader Query Form Cached",
  actix_web: "Data ThinData ReqData Json Query Path Form Header",
  rocket: "State Json Form",
};

const names = Object.entries(EXTRACTORS).flatMap(([crate, own]) => own.split(" ").map((name) => `${crate}:${name}`));

export const web: Library = {
  types: {
    [["<extractor>", ...names].join(" ")]: {
      typeParameters: [T],
      members: {
        [`0 ${PROTOCOL.rest}`]: T,
        [methods("into_inner get_ref inner as_ref")]: gives(T),
        [methods("clone")]: gives(builtIn("<extractor>", T)),
        [methods("new from")]: generic([U], builtIn("<extractor>", U)),
      },
    },
  },
  values: { [methods(names.join(" "))]: generic([U], builtIn("<extractor>", U)) },
};
