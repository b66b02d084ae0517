/** In lower case. Undefined for a path, even one that starts with a drive's letter. */
export const schemeOf = (text: string): string | undefined => /^([a-z][\w+]+):\/\//i.exec(text)?.[1]?.toLowerCase();

const URL_TO_LOGIN = /\b([a-z][\w+]{1,15}:\/\/)([^\s/]\S*)@/i;

/** Only SSH's user name is no secret. */
const withoutLogin = (whole: string, scheme: string, login: string): string =>
  scheme === "ssh://" && !login.includes(":") ? whole : scheme;

/** Takes the login out of every URL in a message, even a malformed one. */
export const withoutCredentials = (text: string): string =>
  text.replace(/\S+/g, (word) => {
    // Past a word's last @, each scheme would be followed to the end in vain.
    const end = word.lastIndexOf("@") + 1;
    return word.slice(0, end).replace(URL_TO_LOGIN, withoutLogin) + word.slice(end);
  });

/** A stray `%` stands for itself. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
