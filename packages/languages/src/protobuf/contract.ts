// Where generators put a contract's stubs.
import { baseName, type Contract, distinct, plainPath, stemOf } from "@vital/model";
import type { Statement } from "./parse.ts";

const NAMESPACE_OPTION = /^(java_package|go_package|csharp_namespace|php_namespace|ruby_package)$/;
const MODULE_ENDINGS = ["", "pb", "pb2", "pb2grpc", "grpc", "grpcpb", "grpcwebpb", "connect", "outerclass"];

export function contractOf(statements: readonly Statement[], path: string): Contract {
  const heads = statements.map(({ head }) => head.map(({ text }) => text));
  const options = (names: RegExp): string[] =>
    heads.flatMap(([word, name = "", , value]) => (word === "option" && names.test(name) && value) || []);
  const name = heads.find(([word]) => word === "package")?.[1] ?? "";
  // An import path may be followed by the package's name.
  const namespaces = [name, ...options(NAMESPACE_OPTION).flatMap((option) => option.split(";"))];
  const modules = MODULE_ENDINGS.map((ending) => stemOf(baseName(path)) + ending);
  const plain = (names: string[]): string[] => distinct(names.map(plainPath)).filter((each) => each !== ".");
  return {
    package: name,
    namespaces: plain(namespaces),
    modules: plain([...modules, ...options(/^java_outer_classname$/)]),
  };
}
