import { bestBy, folderOf, isInFolder } from "@vital/model";
import { isSameProject, type Place } from "./endpoint.ts";

export function commonFolders(a: Place, b: Place): number {
  if (a.repo !== b.repo) return -1;
  const [ours, theirs] = [a.path.split("/"), b.path.split("/")];
  const first = ours.findIndex((part, index) => part !== theirs[index]);
  return first < 0 ? ours.length : first;
}

/** What a test declares is for the tests in its folder and below. */
export const isVisible = (declared: Place, user: Place): boolean =>
  !declared.isTest || (user.isTest && declared.repo === user.repo && isInFolder(user.path, folderOf(declared.path)));

/** What a project says of itself, or else what the nearest other project of its repo says. */
export function sharedWith<Fact extends { place: Place }>(user: Place, facts: readonly Fact[] = []): Fact[] {
  const visible = facts.filter(({ place }) => place.repo === user.repo && isVisible(place, user));
  const own = visible.filter(({ place }) => isSameProject(place, user));
  return own.length > 0 ? own : bestBy(visible, ({ place }) => commonFolders(place, user));
}
