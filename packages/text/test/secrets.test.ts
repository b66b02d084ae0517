// In these texts, every word that starts with "hush" is a secret, and nothing else is.

import { redacted, redactedRemark } from "@vital/languages/profiles";
import { describe, expect, test } from "vitest";
import { namesSecret } from "../src/secrets/key-names.ts";
import { redactFile } from "../src/secrets/redact.ts";
import { hasSecretName, holdsCredentials } from "../src/secrets/secret-files.ts";

const FENCE = "```";
const DOLLAR = "$";

const HIDING = [
  ["a.yml", "db:\n  password: hush1 hush2\n  port: 5432", "port: 5432"],
  ["a.yml", "apiKey: \"hush\\\"hush\" # rotated\n'client-secret': 'hush''hush'", "# rotated"],
  ["a.yml", "private_key: |\n  hush: hush\n\n  hush\nhost: db", "host: db"],
  ["a.yml", "- token: >-\n    hush\n  user: ann", "user: ann"],
  ["a.yml", "password:\n  hush\n  hush\nhost: db", "host: db"],
  ["a.yml", "password: hush\n  hush\nhost: db", "host: db"],
  ["a.yml", 'password: "hush\n  hush"\nhost: db', "host: db"],
  ["a.yml", "secrets:\n  stripe:\n    live: hush\n    pem: |\n      hush: hush\n    test: hush\nport: 1", "    test: "],
  ["a.yml", "api_keys:\n- hush\n- id: hush\nhosts:\n- db", "hosts:\n- db"],
  ["a.yml", "auth_tokens: [hush, 'hush']\nlogin: {user: ann, password: hush hush, port: 1}", "port: 1}"],
  ["a.yml", "password: &shared hush\ntoken: !!binary |\n  hush", "&shared"],
  ["a.yml", "password: [hush]hush\ntoken: #hush", "password"],
  ["a.yml", "# password: hush\nport: 1", "port: 1"],
  ["a.yml", "env:\n- name: DB_PASSWORD\n  value: hush\n- name: PORT\n  value: '80'", "value: '80'"],
  ["a.yml", "- value: hush\n  name: API_TOKEN\n- value: eighty\n  name: PORT", "value: eighty"],
  ["a.yml", "- {name: API_TOKEN, value: hush}\n- {name: PORT, value: eighty}", "value: eighty"],
  ["a.yml", "data:\n  url: hush\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  url: open", "url: open"],
  ["a.yml", 'environment:\n  - POSTGRES_PASSWORD=hush\n  - "PGPASSWORD=hush"\n  - TZ=UTC', "TZ=UTC"],
  ["a.yml", `password: ${DOLLAR}{DB_PASSWORD:-hush}\nurl: x${DOLLAR}{TOKEN:-hush}`, "url: x"],
  ["a.yml", 'command: ["redis", "--requirepass", "hush"]\nargs:\n  - --password\n  - hush\n  - --fast', "--fast"],
  ["a.yml", "command: redis-server --requirepass hush --port 1", "--port 1"],
  ["a.toml", 'db.password = "hush"\nssh_key = """\nhush\n"""\nport = 1', "port = 1"],
  ["a.toml", 'api_tokens = [\n  "hush", # first\n  "hush",\n]\nlogin = { user = "ann", pass = "hush" }', '"ann"'],
  ["a.toml", '[secrets]\nstripe = "hush"\n[server]\nhost = "db"', 'host = "db"'],
  ["a.json", '{"user":"ann","password":"hush","token":\n"hush","port":1}', '"port":1}'],
  ["a.json", '{\n "credentials": {\n  "a": ["hush", 1234],\n  "b": {"c": "hush"}\n },\n "port": 1\n}', '"port": 1'],
  ["a.json", '[{\n  "name": "API_KEY",\n  "value": "hush"\n}, {\n  "name": "TZ",\n  "value": "UTC"\n}]', '"UTC"'],
  ["a.json", '{"body": "{\\"password\\": \\"hush\\"}", "port": 1}', '"port": 1'],
  ["a.json", '{"Default": "Server=db;Password=hush;Database=shop"}', "Database=shop"],
  ["a.ini", "[db]\npassword = hush; hush\npwd: hush\nuser = ann", "user = ann"],
  ["a.properties", "spring.datasource.password=hush#hush \\\nhush\nserver.port=1", "server.port=1"],
  ["a.ini", "admin password = hush hush\nuser = ann", "user = ann"],
  ["a.sh", 'docker run -e "DB_PASSWORD=hush hush" shop', '" shop'],
  ["a.md", "The password is `hush`, and the API key is hush123. The key is found by name.", "found by name"],
  ["a.md", "Password: hush (for the admin)\n\npassword: hush.hush\n\nUse secret: hush to log in.", "for the admin"],
  ["a.yml", "NEO4J_AUTH: neo4j/hush\nx: &db_pw hush\napi:\n  key: hush1\n  value: 3", "value: 3"],
  [
    "a.sh",
    `: "${DOLLAR}{API_KEY:=hush}"\naws configure set secret_key hush\ngit clone https://hush1hush2hush@x.test`,
    '}"',
  ],
  ["redis.conf", "requirepass hush\nport 6379", "port 6379"],
  ["a.xml", "<server><password>hush</password><user>ann</user></server>", "<user>ann</user>"],
  ["a.xml", "<apiKey>\n  <![CDATA[hush<hush]]>\n</apiKey>\n<port>1</port>", "<port>1</port>"],
  ["a.xml", '<db user="ann" password="hush"/>', 'user="ann"'],
  ["web.config", '<add key="ApiKey" value="hush"/><add key="Port" value="80"/>', 'key="Port" value="80"'],
  ["a.xml", '<property\n  name="password"\n  value="hush"/>', 'name="password"'],
  ["a.xml", "<property>\n <name>db.password</name>\n <value>hush</value>\n</property>", "db.password"],
  ["a.xml", '<string name="api_key">hush</string><string name="title">Shop</string>', "Shop"],
  ["a.plist", "<key>ApiToken</key>\n<string>hush</string>\n<key>Title</key>\n<string>Shop</string>", "Title"],
  ["a.sh", "export API_TOKEN=hush PORT=80\nPGPASSWORD='hush'hush psql -h db", "psql -h db"],
  ["a.sh", 'echo "Password: "\nTOKEN="hush hush"\nrun --api-key hush --token=hush --fast', "--fast"],
  ["a.sh", "mysql -uroot -phush shop\ncurl -u ann:hush -H 'Authorization: Bearer hush' host", " host"],
  ["a.sh", "SSH_KEY=$(cat <<EOF\nhush\nEOF\n)\nls", "ls"],
  ["a.ps1", '$env:API_KEY = "hush"', "API_KEY"],
  ["Dockerfile", "ENV DB_PASSWORD hush hush\nARG TOKEN=hush\nENV A=1 \\\n  SECRET=hush \\\n  B=2", "B=2"],
  ["Makefile", "TOKEN ?= hush\nkey:\n\topenssl genrsa", "openssl genrsa"],
  ["a.sql", "CREATE USER a WITH PASSWORD 'hush';\nCREATE USER b IDENTIFIED BY 'hush';", "CREATE USER b"],
  ["a.sql", "UPDATE users SET password = 'hush', name = 'ann';", "'ann'"],
  ["a.sql", "INSERT INTO users (name, password) VALUES ('ann', 'hush'),\n('b,b', md5('hush'));", "'b,b'"],
  ["a.sql", "INSERT INTO settings (key, value) VALUES ('api_token', 'hush'), ('tz', 'UTC');", "'tz', 'UTC'"],
  ["a.tf", 'variable "db_password" {\n  default = "hush"\n}\nregion = "eu"', '"eu"'],
  ["a.swift", 'let apiKey: String = "hush"\nlet token = lexer.next()', "lexer.next()"],
  ["a.csv", 'user;password;town\nann;"hush;hush";Oslo', "Oslo"],
  ["a.md", "Log in with password: hush1 and go on.\n\n- **Password:** hush\n- Token: `hush`", "and go on."],
  ["a.md", `${FENCE}yaml\nsecrets:\n  a: hush\n${FENCE}\n\n${FENCE}\nexport TOKEN=hush\n${FENCE}\nDone.`, "Done."],
  ["a.md", "---\napi_key: hush\n---\n| User | Password |\n| --- | --- |\n| ann | hush |", "| ann |"],
  ["a.md", "| Name | Default | Meaning |\n|--|--|--|\n| `API_KEY` | `hush123` | Signs |", "Signs"],
  ["a.txt", "postgres://ann:hush@hush/hush@db:5432/shop and https://x.test/?token=hush&page=2", "@db:5432/shop"],
  ["a.txt", "redis://:hush@cache and ann:hush@tcp(db)/shop", "@cache"],
  ["a.md", "Use:\n-----BEGIN RSA PRIVATE KEY-----\nhush\nhush\n-----END RSA PRIVATE KEY-----\nDone.", "Done."],
  ["a.txt", `-----BEGIN PRIVATE KEY-----\n${"hush".repeat(8)}\n\nIt was cut.`, "It was cut."],
  ["a.md", `Paste ghp_${"hush1".repeat(7)} there.`, "there."],
  ["a.yml", "key: hush7hush3hush9hush2 # signs\nflag:\n  key: open", "key: open"],
  ["a.yml", "keys:\n  - name: open\n    password: hush", "name: open"],
  ["a.yml", "key: |\n  hush7hush3hush9hush2\n  hush==\nport: 1", "port: 1"],
  ["a.yml", "secret: https://x.test/hush7hush3hush9hush2\nport: 1", "port: 1"],
  ["locales/en.json", '{"password": "Passwort", "api_key": "hush123"}', "Passwort"],
  ["a.scala", 'source.setPassword("hush"); source.setUser("ann")', '"ann"'],
  ["a.md", `${FENCE}php\ndefine('DB_PASSWORD', 'hush');\n${FENCE}`, "DB_PASSWORD"],
  ["", 'private val password: String = "hush"; open()', "open()"],
  ["a.java", 'String url = "postgres://ann:" + "hush" + "@db";', "@db"],
  ["a.py", 'SECRET_KEY = env.str("APP_KEY", "hush")\nif pw in ("hush", "hush"): pass', "APP_KEY"],
  ["a.py", "# login: ann, password: hush\n# DB_PASSWORD = hush\n# password = other", "= other"],
  ["a.ts", 'class A { secret?: string = "hush"; getPassword = () => "hush"; name = "ann" }', '"ann"'],
  ["a.java", 'Map.of("user", "ann", "password", "hush")', '"ann"'],
  ["a.go", 'flag.StringVar(&password, "word", "hush", "usage")', '"word"'],
  ["a.cs", 'new Settings { {"User", "ann"}, {"Password", "hush"} }', '"ann"'],
  ["a.rs", 'const SECRET: [u8; 4] = *b"hush";', "[u8; 4]"],
  ["a.rb", 'let(:password) { "hush" }\noptions[:api_key] = "hush"', ":api_key"],
  ["a.php", `define('NONCE_SALT', '${"hush7#Q|x9^Z%k2&W!p4 ".repeat(3)}');`, "NONCE_SALT"],
  ["a.py", 'x = """\npassword = "hush"\n', "x = "],
  ["a.ts", 'x = `a \nconst password = "hush";', "x = "],
  ["", "db:\n  password: hush\n  port: 1", "port: 1"],
];

describe.each(HIDING)("in %s, %j", (path, text, kept) => {
  test("loses its secrets and keeps the rest, line for line", () => {
    const safe = redacted(text, path);
    expect(safe).not.toContain("hush");
    expect(safe).toContain(kept);
    expect(safe.split("\n")).toHaveLength(text.split("\n").length);
    expect(redacted(safe, path)).toBe(safe);
  });
});

test.each([
  ["a.yml", `password: ${DOLLAR}{DB_PASSWORD}\ntoken: ${DOLLAR}{{ secrets.TOKEN }}\nkey: "{{ vault_key }}"\nsecret:`],
  ["a.yml", "max_tokens: 4096\ntoken_url: https://x.test/token\nkeywords: [a, b]\nuse_token: true\nid-token: write"],
  ["a.yml", "image: keycloak:22\npaths:\n  /token:\n    summary: Logs in\nurl: http://db:8080/@ann"],
  ["a.yml", "- name: PORT\n  value: 80\n- name: TOKEN\n  valueFrom:\n    secretKeyRef:\n      name: shop"],
  ["a.yml", "tolerations:\n- key: dedicated\n  value: batch"],
  ["a.json", '{"keywords": ["token", "parser"], "author": "Ann", "dependencies": {"js-tokens": "^4.0.0"}}'],
  ["a.sql", "CREATE TABLE users (\n  id int PRIMARY KEY,\n  password varchar(80) NOT NULL,\n  key text\n);"],
  ["a.proto", "message Login {\n  string token = 1;\n}\nmessage Token {\n  string kind = 1;\n}"],
  ["a.sh", 'curl -H "Authorization: Bearer $TOKEN" host\ndocker login --password-stdin host\ncd "$PWD"'],
  ["nginx.conf", "proxy_pass http://app;\nssl_certificate_key_file a.pem;"],
  ["a.md", "# Tokens\n\nThe key: a name for the value.\n\n- `token`: the word that is read next\n\nKeys:\n\n- one"],
  ["a.md", `${FENCE}python\ntoken = lexer.next()\nsorted(a, key=len)\n${FENCE}\nRun it with --token to log in.`],
  ["a.yml", "flags:\n  - key: night-mode-v2\n    enabled: true\ncache:\n  key: deps-linux\ntokens: [comma, colon]"],
  ["a.json", '{"password": "Password", "forgot_password": "Forgot it?", "confirmPassword": "Repeat the password"}'],
  ["locales/fr.yml", "password: Mot de passe\ntoken: Jeton"],
  ["res/values/strings.xml", '<string name="password">Kennwort</string>'],
  ["a.yml", "api_key: X-Api-Key\ntoken: GITHUB_TOKEN\nprivate_key: ./certs/site.pem\npassword: required"],
  ["a.yml", "jobs:\n  ci-pass:\n    runs-on: ubuntu-latest"],
  ["a.md", "| Option | Default |\n|--|--|\n| `key` | `id` |\n| `token` | `anonymous` |\n| `secret` | `undefined` |"],
  ["a.md", "export API_KEY=your-api-key\n\npassword: ********\n\npostgres://user:password@host, https://ann@x.test"],
  ["a.md", `-----BEGIN CERTIFICATE-----\n${"open".repeat(8)}\n-----END CERTIFICATE-----`],
  ["a.py", 'token = "("\nkey = "name"\nPASSWORD = "password"\nsecret = "APP_SECRET"\nACCESS_TOKEN = "accessToken"'],
  ["a.py", 'password = "%(password)s"\nsecret = r"^[a-z]{8}$"\nPASSWORD_HASHERS = ["app.auth.PBKDF2SHA1Hasher"]'],
  ["a.py", 'secret = f"projects/{project}/secrets/{name}"\nlog("password=%s token=%s")\nkey = "sha256"'],
  [
    "a.py",
    'def f(token, password):\n    """\n    password: str\n    token: the next word\n    f(password=pw)\n    """',
  ],
  ["a.java", 'enum Field { PASSWORD("password"), TOKEN("token") } String ERR_PASSWORD = "E_AUTH";'],
])("%s keeps %j", (path, text) => {
  expect(redacted(text, path)).toBe(text);
});

test.each([
  ["Set DB_PASSWORD=hush in staging", "Set DB_PASSWORD=‹redacted› in staging"],
  ["Use password hush123 for the demo", "Use password ‹redacted› for the demo"],
  ["Change the password to 'hush'", "Change the password to '‹redacted›'"],
  ["Point at postgres://ann:hush@db", "Point at postgres://ann:‹redacted›@db"],
  ["secrets: add rotation", "secrets: add rotation"],
  ["Move the password to argon2, and the token to v2", "Move the password to argon2, and the token to v2"],
])("the subject %j becomes %j", (subject, safe) => {
  expect(redactedRemark(subject)).toBe(safe);
});

const GENERATED = ["q7Zp", "3kXw", "9fLm", "2vRt", "8nYc", "5bHs", "1dJu", "6gKe", "4aWo"].join("");
test.each([
  ...`ghp_ github_pat_ glpat- xoxb- xapp-1 sk_live_ rk_test_ whsec_ npm_ pypi- hf_ sk- dop_v1_ shpat_ dckr_pat_ GOCSPX-
    AGE-SECRET-KEY- ya29. hvs. SG.${GENERATED.slice(0, 22)}. eyJ${GENERATED}.eyJ${GENERATED}. AIza`
    .split(/\s+/)
    .map((prefix) => prefix + GENERATED.slice(1)),
  ...[`https://${GENERATED}@x.test`, `https://x.test/?sig=${GENERATED}`, `Bearer ${GENERATED}`],
  ...[`https://hooks.slack.com/services/${GENERATED}`, `https://discord.com/api/webhooks/1/${GENERATED}`],
  ...[`mysql -p${GENERATED}`, `curl -u ann:${GENERATED}`, `create user ann identified by '${GENERATED}'`],
])("%s is known by its shape, in text and in source", (written) => {
  for (const path of ["a.txt", "a.py"]) expect(redacted(`run("${written}")`, path)).not.toContain("3kXw");
});

test("a key names a secret by its words", () => {
  const secret = ["key", "PGPASSWORD", "apikey", "SECRET_KEY_BASE", "db.pass", "_authToken", "AWS_ACCESS_KEY_ID"];
  const ordinary = ["keyboard", "monkey", "tokenizer", "primary_key", "passenger", "password_min_length", "author"];
  expect([...secret, ...ordinary].filter(namesSecret)).toEqual(secret);
});

test("a file is known to hold secrets by its name, but an example of one is not", () => {
  const secret = [".env", "a/.env.prod", ".npmrc", ".aws/config", "a.tfstate.backup", "config/secrets.yml", "x.pem"];
  const ordinary = [".env.example", "docs/secrets.md", "environment.yml", "keys.json"];
  expect([...secret, ...ordinary].filter((path) => hasSecretName(path) || holdsCredentials(path))).toEqual(secret);
});

test.each([
  ["in a list", ["1. Set it:", "", "    ```yaml", "    SETTING", "    ```"]],
  ["on a list's marker", ["- ```yaml", "  SETTING", "  ```"]],
  ["whose text is indented less", ["- Set it:", "  ```yaml", "SETTING", "  ```"]],
  ["after one whose text left its quotation", ["> ```", "ls", "```", "```yaml", "SETTING", "```"]],
  ["indented below a tag", ["<Tabs>", "      ```yaml", "      SETTING", "      ```", "</Tabs>"]],
  ["in an HTML comment", ["<!--", "```yaml", "SETTING", "```", "-->"]],
  ["that holds a deeper one", ["```yaml", "help: |", "    ```", "SETTING", "```"]],
  ["below a deep list", [`${"- ".repeat(200)}a`, "", "~~~ {.YAML}", "SETTING", "~~~"]],
  ["that is never closed", ["```yaml", "SETTING"]],
])("a fence %s is read in its own syntax", (_, lines) => {
  // In prose, this is a sentence.
  const setting = "token: the hush one";
  const text = `${setting}\n\n${lines.join("\n")}`;
  expect(redacted(text.replace("SETTING", setting), "a.md")).toBe(text.replace("SETTING", "token: ‹redacted›"));
});

test("a script's name is no secret", () => {
  const text = "password: login.php\ntoken: src/refresh.tsx\nsecret: make.py";
  expect(redacted(`${text}\npwd: hush.hush`, "a.yml")).toBe(`${text}\npwd: ‹redacted›`);
  expect(redactedRemark("Move the secret to config2.php")).toBe("Move the secret to config2.php");
});

test("a new language needs only its literals", () => {
  const literals = {
    fenceNames: ["bars"],
    forms: [{ kind: "string", mark: "|", open: /\|/y, close: () => "\\|" }],
    bindings: { operators: new Map([["is", "sure"]]) },
  };
  const languages = {
    all: [literals],
    ofFile: (path) => (path === "a.bars" ? literals : undefined),
    ofFence: () => literals,
  };
  const code = "user is |ann|\npassword is |hush|";
  for (const [path, text] of [
    ["a.bars", code],
    ["a.md", `${FENCE}bars\n${code}\n${FENCE}`],
  ]) {
    expect(redactFile(text, path, languages)).toBe(text.replace("hush", "‹redacted›"));
  }
});
