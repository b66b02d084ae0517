import { builtIn, declared, type Expression, PROTOCOL, selfOf, UNKNOWN, UNSEEN } from "@vital/model";
import { type describeBuiltIns, generic, gives, iterableOf, T, takes, U } from "../facts/built-ins.ts";
import { CLASS_SIDE, UNDECLARED } from "./keys.ts";

export type BuiltInTypes = Parameters<typeof describeBuiltIns>[0];

export const arrayOf = (type: Expression): Expression => builtIn("Array", type);

/** The class of an instance, as a value. */
export const classOfInstance = (instance: Expression): Expression => builtIn("<class>", instance);

export const ITSELF = selfOf(declared("Object"));

/** A file that reopens one of these adds to it, and does not declare it. */
export const CORE_CLASSES: ReadonlySet<string> = new Set(
  "Array BasicObject Class Comparable Date DateTime Dir Enumerable Exception FalseClass File Float Hash IO Integer Kernel Method Module NilClass Numeric Object Pathname Proc Process Range Regexp Set StandardError String Struct Symbol Thread Time TrueClass URI".split(
    " ",
  ),
);

/** A block is the first argument here, since none of these methods needs another. */
export const CORE_TYPES: BuiltInTypes = {
  Object: {
    members: {
      "dup clone freeze itself presence": gives(ITSELF),
      tap: takes([takes([ITSELF])], ITSELF),
      "then yield_self": generic([takes([ITSELF], U)], U),
      "raise puts require lambda proc loop send public_send is_a? nil? respond_to?": gives(UNKNOWN),
      class: gives(classOfInstance(ITSELF)),
    },
  },
  "<class>": { typeParameters: [T], members: { [CLASS_SIDE]: T, [UNDECLARED]: UNSEEN, new: gives(T) } },
  Array: {
    typeParameters: [T],
    members: {
      [`${PROTOCOL.element} ${PROTOCOL.item}`]: T,
      "each each_with_index each_with_object each_value reverse_each select filter reject sort sort_by sort! sort_by! uniq compact reverse take drop values to_a flatten compact_blank shuffle select! reject! take_while drop_while grep grep_v excluding without lazy":
        takes([takes([T])], arrayOf(T)),
      "first last pop shift find detect min_by max_by sample fetch second third sole min max": takes([takes([T])], T),
      "any? all? none? one? many? count sum group_by partition index_by index_with to_h": takes([takes([T])]),
      "map map! collect filter_map": generic([takes([T], U)], arrayOf(U)),
      flat_map: generic([takes([T], iterableOf(U))], arrayOf(U)),
    },
  },
};
