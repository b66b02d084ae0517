// The keys under which a class holds its members. An instance's method has its plain name.

/** What a class holds the modules that it extends under. */
export const EXTENDED = "<extended>";

/** For a value that passes calls on to a class, as a relation does: an instance of that class. */
export const CLASS_SIDE = "<class-side>";

/** Of a type that may have methods which no declaration shows. A call that ends here is unresolved. */
export const UNDECLARED = "<undeclared>";

export const singletonKey = (name: string): string => `self.${name}`;

/** A module's own methods do not pass to what includes it, so their keys hold its name. */
export const moduleFunctionKey = (path: string, name: string): string => `${path.split("::").at(-1)}.${name}`;

export const constantKey = (name: string): string => `::${name}`;

/** The field that stands for an instance variable. The variable's own key gives what it holds. */
export const attributeKey = (variable: string): string => `<${variable}>`;
