import { generic, gives, U } from "../../facts/built-ins.ts";
import { type Framework, from, identity } from "./framework.ts";

export const mobx: Framework = {
  values: {
    [from("mobx", "observable makeObservable makeAutoObservable toJS")]: identity,
    [`mobx:runInAction ${from("mobx-react mobx-react-lite", "useLocalObservable useLocalStore")}`]: generic(
      [gives(U)],
      U,
    ),
  },
};
