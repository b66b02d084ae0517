const LONGEST_SLUG = 48;

/** A heading as a link's anchor spells it. It holds none of the marks that mean something in an id or a shell. */
export function slugOf(title: string): string {
  const words =
    title
      .slice(0, 4 * LONGEST_SLUG)
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}\p{M}_]+/gu) ?? [];
  const slug = words.join("-");
  if (slug.length <= LONGEST_SLUG) return slug;
  const lastBreak = slug.lastIndexOf("-", LONGEST_SLUG);
  return lastBreak > 0 ? slug.slice(0, lastBreak) : [...slug].slice(0, LONGEST_SLUG).join("");
}
