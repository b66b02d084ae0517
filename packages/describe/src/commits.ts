import type { History } from "@vital/engine";

type Commit = NonNullable<History["introduced"]>;

export const describeCommit = ({ hash, date, author, subject }: Commit): string =>
  `${hash.slice(0, 10)} ${date.slice(0, 10)} ${author}: ${subject}`;
