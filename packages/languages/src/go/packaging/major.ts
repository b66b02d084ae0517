/** From the second on, each major version of a module has a path of its own, which ends so. */
export const MAJOR = /[/.]v(\d+)$/;
