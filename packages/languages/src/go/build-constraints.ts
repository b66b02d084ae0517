// A package may declare one name several times, for different platforms. One build has to stand for the rest.
import { baseName } from "@vital/model";

const DEFAULT_TAG = /^(linux|unix|amd64|gc|cgo|go1\.\d+)$/;
const OTHER_SYSTEMS =
  "aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|netbsd|openbsd|plan9|solaris|wasip1|windows|zos";
const OTHER_PROCESSORS = "386|arm|arm64|loong64|mips|mips64|mips64le|mipsle|ppc64|ppc64le|riscv64|s390x|wasm";
const OTHER_PLATFORM = new RegExp(`_((${OTHER_SYSTEMS})(_amd64)?|${OTHER_PROCESSORS})(_test)?\\.go$`);

/** Whether a plain `go build` for Linux on amd64 takes the file. `header` is its text before the package clause. */
export function isInDefaultBuild(path: string, header: string): boolean {
  const constraint = /^\/\/go:build (.{1,1000})/m.exec(header)?.[1];
  return !OTHER_PLATFORM.test(baseName(path)) && (!constraint || holds(constraint));
}

function holds(constraint: string): boolean {
  const tokens: string[] = constraint.match(/[\w.]+|[()!]|&&|\|\|/g) ?? [];
  const accept = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const series = (operator: string, operand: () => boolean): boolean[] => {
    const values = [operand()];
    while (accept(operator)) values.push(operand());
    return values;
  };
  const either = (): boolean => series("||", () => series("&&", single).every(Boolean)).some(Boolean);
  const single = (): boolean => {
    if (accept("!")) return !single();
    if (!accept("(")) return DEFAULT_TAG.test(tokens.shift() ?? "");
    const value = either();
    accept(")");
    return value;
  };
  return either();
}
