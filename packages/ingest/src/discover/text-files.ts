// Which of the files that no grammar reads are worth reading as text. Names and sizes decide, so that it costs little.

import { syntaxOf } from "@vital/languages/profiles";
import { baseName } from "@vital/model";
import { extensionOf, hasSecretName, holdsCredentials } from "@vital/text";
import { CREDENTIALS, GENERATED, LOCK_FILE } from "./skip-reasons.ts";

const KIB = 1024;
const MOST_BYTES = { table: 16 * KIB, document: 128 * KIB, other: 512 * KIB };
const TABLES = /^(csv|tsv|psv|jsonl|ndjson|dat)$/;
/** Formats that people write when they are small, and programs when they are large. */
const DOCUMENTS = /^(json|json5|jsonc|xml|html?|xhtml|plist)$/;

const NEVER_TEXT: ReadonlySet<string> = new Set(
  `png jpg jpeg gif bmp ico icns webp avif heic tif tiff psd ai eps ps svg svgz pdf doc docx xls xlsx ppt pptx odt ods odp
   rtf epub ttf otf woff woff2 eot mp3 mp4 m4a wav ogg flac aac avi mov mkv webm zip gz tgz bz2 xz zst 7z rar tar jar war
   aar apk ipa whl egg gem nupkg deb rpm dmg iso exe dll so dylib a o obj lib pdb class pyc pyo pyd wasm node bin rlib
   rmeta beam swp swo ds_store db db-wal db-shm db-journal sqlite sqlite3 mdb rdb parquet avro orc arrow feather npy npz
   pkl pickle h5 hdf5 nc pt pth onnx safetensors gguf ckpt pb mo po pot xlf xliff map snap ambr golden geojson topojson
   stl ply gltf glb drawio excalidraw log out pid tmp bak orig rej crt cer der csr pub`.split(/\s+/),
);

const LOCK_NAME =
  /[.-]lock$|\.(lockb|lockfile|locked)$|[.-]lock\.(json|ya?ml|hcl|toml)$|^pylock\.(.*\.)?toml$|^(npm-shrinkwrap\.json|shrinkwrap\.yaml|go\.(work\.)?sum|(Package|Cartfile)\.resolved|project\.assets\.json|cabal\.project\.freeze|Manifest\.toml|verification-metadata\.xml|cpanfile\.snapshot)$/;
const GENERATED_NAME =
  /[.-]min\.css$|\.min\.(html?|json|xml)$|[._](generated|g|freezed|pb|pbgrpc|pbjson|pbenum)\.\w+$|\.(tsbuildinfo|pbxproj|xcworkspacedata|lcov)$|^(gradlew|mvnw)(\.bat|\.cmd)?$|^(lcov\.info|coverage\.xml|compile_commands\.json|CMakeCache\.txt|cmake_install\.cmake|config\.(status|guess|sub)|aclocal\.m4|ltmain\.sh)$/;

/** Images, archives, logs, translations and the like. There may be thousands, so they are counted and not listed. */
export function isNeverText(path: string): boolean {
  const name = baseName(path);
  return name.endsWith("~") || /\.log\.\d+$/.test(name) || (name.includes(".") && NEVER_TEXT.has(extensionOf(path)));
}

export function reasonInName(path: string): string | undefined {
  if (holdsCredentials(path)) return CREDENTIALS;
  if (LOCK_NAME.test(baseName(path))) return LOCK_FILE;
  return GENERATED_NAME.test(baseName(path)) ? GENERATED : undefined;
}

/** As far as its name tells. */
export const mayBeReadAsText = (path: string): boolean =>
  !isNeverText(path) && !hasSecretName(path) && !reasonInName(path);

export function reasonInSize(path: string, size: number): string | undefined {
  const extension = extensionOf(path);
  if (syntaxOf(path) === "prose" && extension !== "txt") return undefined;
  const form = TABLES.test(extension) ? "table" : DOCUMENTS.test(extension) ? "document" : "other";
  return size > MOST_BYTES[form]
    ? `bulk data: over ${MOST_BYTES[form] / KIB} KiB; ask for it with --include`
    : undefined;
}
