/** In lower case. Undefined for a path, even one that starts with a drive's letter. */
export const schemeOf = (text: string): string | undefined => /^([a-z][\w+]+):\/\//i.exec(text)?.[1]?.toLowerCase();

/** Takes the login out of every URL in a message, even a malformed one. Only SSH's user name is no secret. */
export const withoutCredentials = (text: string): string =>
  text.replace(/\b([a-z][\w+]{1,15}:\/\/)([^\s/]\S*)@/gi, (whole, scheme: string, login: string) =>
    scheme === "ssh://" && !login.includes(":") ? whole : scheme,
  );

/** A stray `%` stands for itself. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
