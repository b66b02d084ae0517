import { PROTOCOL, UNKNOWN, union } from "@vital/model";
import { generic, gives, K, T, takes, U, V } from "../../facts/built-ins.ts";
import { type Framework, from, genericIn, shape } from "./framework.ts";

const toolkit = (names: string): string => from("@reduxjs/toolkit @reduxjs/toolkit/react", names);
const selecting = generic([takes([T], U)], U);

export const redux: Framework = {
  types: {
    [toolkit("PayloadAction")]: { typeParameters: [T], members: { payload: T } },
    "react-redux:TypedUseSelectorHook": { typeParameters: [T], members: { [PROTOCOL.call]: selecting } },
  },
  values: {
    // An action's creator stands for its reducer, which is the code that runs when it is dispatched.
    [toolkit("createSlice")]: genericIn(
      [K, U, T, V],
      [shape({ initialState: K, reducers: union([U, gives(U)]), selectors: V })],
      shape({ "actions caseReducers": U, selectors: V, "reducer getInitialState": gives(K) }),
    ),
    [toolkit("createAsyncThunk")]: generic([UNKNOWN, U], U),
    "react-redux:useSelector": genericIn([T, U], [takes([T], U)], U),
    [from("redux @reduxjs/toolkit", "bindActionCreators")]: generic([U], U),
  },
};
