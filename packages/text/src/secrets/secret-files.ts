// Files that are there to hold secrets. They are left out whole, since their layout may be anything.
import { baseName } from "@vital/model";

const KEY_FILE =
  /^\.env($|[.-])|^\.envrc$|\.env$|\.(pem|key|p8|p12|pfx|ppk|jks|keystore)$|^id_(rsa|dsa|ecdsa|ed25519)$/i;
/** It documents the settings, and is redacted like any other configuration. */
const EXAMPLE = /^\.env([.-]\w+)?[.-](example|sample|template|dist)$|^\.?(example|sample|template)\.env$/i;

const CREDENTIALS = new RegExp(
  [
    "(^|/)[._](npmrc|netrc|pgpass|pypirc|htpasswd|htdigest|git-credentials|dockercfg|dockerconfigjson)$",
    String.raw`(^|/)\.(s3cfg|boto|my\.cnf|mylogin\.cnf|vault-token|vault[-_]pass\w*|terraformrc|dev\.vars|flaskenv)$`,
    String.raw`(^|/)\.(ssh|gnupg|aws|kube)/|(^|/)\.docker/config\.json$|(^|/)\.bundle/config$`,
    String.raw`(^|[/._-])(credentials|secrets?)(\.\w+)?\.(json|ya?ml|toml|ini|xml|properties|cfg|conf|csv|enc)$`,
    String.raw`(^|[/.])(credentials|secrets?|kubeconfig|htpasswd|shadow)$|(^|/)(auth|local\.settings)\.json$`,
    String.raw`(^|/)(client_secret|service[-_]?account)[^/]*\.json$|(^|/)(\.[\w-]+_history)$`,
    String.raw`\.(tfstate(\.\w+){0,2}|tfvars(\.json)?|kdbx|snk|keytab|gpg|pgp|ovpn|publishsettings|har)$`,
  ].join("|"),
  "i",
);

/** Such a file is left out even if its name also suggests a language. */
export const hasSecretName = (path: string): boolean => KEY_FILE.test(baseName(path)) && !EXAMPLE.test(baseName(path));

/** Ask only of a file that is not source: a script may well be called `secrets`. */
export const holdsCredentials = (path: string): boolean => CREDENTIALS.test(path);
