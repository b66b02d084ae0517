// What the stubs that are generated from a contract have in common, in every language.
import { type Accessor, ANY_CONTRACT, type Rule, type Stub, type StubRules, sharedContractName } from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";

const HEADER_LENGTH = 3000;
/** What generators say of a file, at the start of a comment. Other files may have the same words in a sentence. */
const CLAIMS = [
  String.raw`generated (?:by|using) (?:the )?(?:proto(?:c|buf)\b|protocol buffer compiler|grpc|prost|tonic|mypy-proto)`,
  "generated code -- do not edit",
  "fileoverview grpc-web generated",
  String.raw`(?:original )?file: \S+proto$`,
];
const CLAIM = new RegExp(
  String.raw`^[ \t]*(?:\/\/+|#|\/?\*+)?[ @]*(?:this file is @?|code )?(?:${CLAIMS.join("|")})`,
  "im",
);
const ANNOTATION =
  /^\/\/\/ Generated (?:client|server) implementations|^[ \t]*(?:(?:@[\w.]+\()?value = "by gRPC proto|@[\w.]*GrpcGenerated$|#\[derive\(.* ::prost::Message)/m;
/** These write clients of an HTTP gateway, whose calls are requests like any other. */
const HTTP_CLIENT = /protoc-gen-\S*(?:script-http|gateway-ts)/;
/** The path of an RPC, or a service's full name. */
const FULL_NAME = /["'`]\/((?:\w+\.)+)[A-Z]\w*\/\w+["'`]|service_?name\W{1,8}((?:\w+\.)+)[A-Z]\w*["'`]/i;

/** Undefined unless a contract's generator wrote the text. */
export function stubOf(text: string): Stub | undefined {
  const header = text.slice(0, HEADER_LENGTH);
  const isGenerated = /generated|proto|prost/i.test(header) && (CLAIM.test(header) || ANNOTATION.test(header));
  if (!isGenerated || HTTP_CLIENT.test(header)) return undefined;
  const [, inPath, inName] = FULL_NAME.exec(text) ?? [];
  return { package: (inPath ?? inName)?.slice(0, -1) };
}

/** Only a workspace in which some file says so is searched for the uses of contracts. */
export const markContractsUsed = (file: FileDraft): void => void file.shared(sharedContractName(ANY_CONTRACT));

/** Each form has `*` in the place of the field's name. */
const accessors = (gives: Accessor["gives"], forms: string, writes?: true): Accessor[] =>
  forms.split(" ").map((form) => {
    const [prefix = "", suffix = ""] = form.split("*");
    return { prefix, suffix, gives, writes };
  });

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);

/** The rules that no language needs to change. Their names are those of all generators and standard libraries. */
export const STUBS: Omit<StubRules, "clients" | "servers" | "handlers"> = {
  accessors: [
    ...accessors("field", "get* get*list get*map get*orbuilder get*orbuilderlist *list *map *ornull"),
    ...accessors("element", "get*orthrow get*ordefault"),
    ...accessors("element", "get*builder add*builder", true),
    ...accessors("field", "mutable* release*", true),
    ...accessors("message", "set* clear* add* addall* put* putall* remove* merge* setallocated*", true),
    ...accessors("message", "set*list set*bytes set*value", true),
    ...accessors(
      "other",
      "has* contains* get*count get*bytes get*value get*case get*asu8 get*asb64 *case *size *count",
    ),
  ],
  passing: anyOf(String.raw`
    new connect with[a-z]+ (?:max|send|accept)(?:decoding|encoding|compressed)\w* clone copy dup get value lock read write borrow
    (?:as|to)(?:ref|mut|owned|builder|object) get(?:ref|mut) unwrap\w* expect maperr okor(?:else)? orelse\w* intoinner take
    builder newbuilder build\w* default\w* getdefaultinstance parser types asobject create from\w+ parse\w* decode mergefrom
    request msg message recv receive closeandrecv next current response responseasync responsestream readallasync
    wait result join block await toblocking pipe topromise onitem indefinitely atmost`),
  collections:
    /(?:list|array|slice|vec|set|map|dict\w*|iter\w*|enumerable|collection|sequence|stream|flow|flux|repeatedfield)$/i,
  picking: anyOf("get getmut at first\\w* last\\w* single\\w* find\\w* elementat pop shift next front back detect add"),
  filtering: anyOf(`
    filter\\w* where sort\\w* orderby\\w* thenby\\w* reversed? slice take skip limit distinct cloned? dup
    stream iterator (?:into)?iter(?:mut)? values to(?:a|list|array|vec) as(?:enumerable|sequence) each`),
  visiting: anyOf(String.raw`
    then transform subscribe ifpresent let also use collect\w* (?:flat|filter)?map\w* (?:for)?each\w* oneach peek tap
    filter\w* where select\w* reject find\w* first\w* single\w* any\w* all\w* some every none\w* count sum\w* \w+by\w*`),
  scoping: anyOf("apply run copy"),
  mocking: anyOf("when whenever given verify every coEvery coVerify Setup Verify Received Returns\\w*"),
  generatedPaths:
    /^(?!\.(?:com\.|io\.)?(?:google|grpc)[.a-z]*\.(?!.*\.(?:examples?|health)\.)).*(?:(?:pb2?|grpc|protos?|rpc)\.|\.(?:gen|generated|stubs?|contracts?)\.)/,
};

/** The type of a handle whose path is a service's name, and whose every method is an RPC. */
export const RPC_CLIENT = "RpcClient";

export const callsRpc: Rule = (call) => {
  call.request({ protocol: "grpc", path: call.self().path, method: call.name, isTentative: true });
  // Its result is no client.
  return { type: "", id: "", path: "" };
};
