// React's hooks are also described by their bare names, because Preact and many projects export them again.
import { builtIn, type Expression, PROTOCOL, tuple, UNKNOWN, union } from "@vital/model";
import { generic, gives, K, T, takes, U } from "../../facts/built-ins.ts";
import { type Framework, from, genericIn, identity, likeArgument, promiseOf, shape } from "./framework.ts";

const react = (names: string): string => from("react preact preact/compat", names);
const refOf = (type: Expression): Expression => builtIn("RefObject", type);
const contextOf = (type: Expression): Expression => builtIn("Context", type);
const provider = takes([shape({ value: T })]);

export const reactTypes: Framework = {
  types: {
    [`RefObject MutableRefObject ${react("Ref ForwardedRef")}`]: { typeParameters: [T], members: { current: T } },
    Context: {
      typeParameters: [T],
      members: { Provider: provider, Consumer: takes([shape({ children: takes([T]) })]) },
    },
    [`FC FunctionComponent ${react("VFC ComponentType")}`]: {
      typeParameters: [T],
      members: { [PROTOCOL.call]: takes([T]) },
    },
    [react("Component PureComponent")]: {
      typeParameters: [T, K],
      members: { props: T, state: K, setState: takes([union([takes([K, T], K), K])]) },
    },
    [react("PropsWithChildren PropsWithoutRef PropsWithRef")]: likeArgument,
  },
  values: {
    useState: generic([union([gives(U), U])], tuple([U, takes([union([takes([U], U), U])])])),
    useReducer: generic([takes([U], U), U], tuple([U, gives(UNKNOWN)])),
    [`useRef ${react("createRef")}`]: generic([U], refOf(U)),
    useMemo: generic([gives(U)], U),
    [`useCallback ${react("useDeferredValue useEffectEvent")}`]: identity,
    createContext: generic([U], contextOf(U)),
    useContext: generic([contextOf(U)], U),
    [react("use")]: generic([union([contextOf(U), promiseOf(U)])], U),
    [react("useSyncExternalStore")]: generic([UNKNOWN, gives(U)], U),
    [react("useImperativeHandle")]: generic([refOf(U), gives(U)], UNKNOWN),
    [react("memo")]: generic([takes([U])], takes([U])),
    [react("forwardRef")]: genericIn([T, U], [takes([U, refOf(T)])], takes([U])),
  },
};
