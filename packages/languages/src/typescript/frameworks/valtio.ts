import { type Framework, from, identity } from "./framework.ts";

export const valtio: Framework = {
  values: { [from("valtio valtio/vanilla", "proxy ref snapshot useSnapshot")]: identity },
};
