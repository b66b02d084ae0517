// A file in each parsed language. What stands between « and » is a secret, and nothing else is.
// `§` is written for a dollar and `´` for a backtick, which a template would take for its own.
const GENERATED = ["q7Zp", "3kXw", "9fLm", "2vRt", "8nYc"].join("");
const PIECES = {
  GENERATED,
  CLOUD: ["AK", "IA", "Q7ZP3KXW9FLM2VRT"].join(""),
  FORGE: ["gh", "p_", GENERATED, "5bHs1dJu6gKe4aWo"].join(""),
  BEGIN: ["-----BEGIN", "PRIVATE KEY-----"].join(" "),
  END: ["-----END", "PRIVATE KEY-----"].join(" "),
};
const marked = ({ raw: [text] }) =>
  text
    .slice(1)
    .replace(/@(GENERATED|CLOUD|FORGE|BEGIN|END)/g, (_, name) => PIECES[name])
    .replaceAll("§", "$")
    .replaceAll("´", "`");

export const asWritten = (sample) => sample.replace(/[«»]/g, "");
export const asStored = (sample) => sample.replace(/«[^»]*»/g, "‹redacted›");
/** Matches any of the samples' secrets, in any case. */
export const ANY_SECRET = /hush|q7Zp3kXw/i;

export const SAMPLES = {
  "app.py": marked`
"""Connects. Don't use redis://:«hush»@cache.

>>> connect(password="«hush»")
:param password: the password to log in with
"""
import os
from vault import Password

SECRET_KEY = "«django-insecure-hush^%s#(1»"
API_KEY: Final[str] = r'«hush\d»'
DB_PASS = os.environ.get("DB_PASSWORD", "«hush»")
smtp_password = os.getenv("SMTP_PASSWORD") or "«hush»"
user, password = "ann", "«hush»"
SETTINGS = {"USER": "ann", "PASSWORD": "«hush»", "key": "name", "signing": {"key": "«@GENERATED»"}}
SETTINGS["client_secret"] = ("«hush»"
                             "«hush»")
API_KEYS = ["«hush»", "«hush»"]
PEM = """@BEGIN
«@GENERATED»
«hush==»
@END"""
PASSWORD_FIELD, TOKEN_HEADER = "password", "X-Auth-Token"
FIELDS = ("password", "last_login")
# password: «hush»
# token = "«@GENERATED»"


def connect(host, password="«hush»", secret: "Password" = None):
    """Takes a password: any text."""
    if password == "«hush»" or "«hush»" != password:
        raise ValueError(dict(password="Your password is too short."))
    parser.add_argument("--password", "-p", help="the password", default="«hush»")
    client.login("ann", "«hush»")
    get(f"postgres://{user}:{password}@{host}/shop?n={n:#x}", f"postgres://{user!r}:«hush»@{host}", auth=("ann", "«hush»"))
    return open_bucket("«@CLOUD»", f"{open_bucket(password='«hush»')}", token="(")


def open_bucket(*keys, **options):
    password = "«hush»" if options["mode"] == "dev" else options["password"]
    return "x'\"", password.encode("utf-8")
`,
  "app.ts": marked`
import token from "./token-v2";
const QUOTES = /["'´]/g, half = 4 / 2;
export const apiKey: string = process.env.API_KEY ?? "«hush»";
const password = process.env["DB_PASSWORD"] || '«hush»';
export const db = { user: "ann", password: ´«hush»´, "client-secret": "«hush»", credentials: "same-origin" };
const form = { password: { label: "Password", type: "password" }, key: "night-mode-v2", token: "identifier" };
const env = [{ name: "DB_PASSWORD", value: "«hush»" }, { name: "TZ", value: "UTC" }];
type Login = { password: "plain" | "salted" };
/** Calls with ´Authorization: Bearer «@GENERATED»´. */
export function connect(user: string, isDev: boolean) {
  const secret = isDev ? "«hush»" : "«hush»";
  const authToken = ´Bearer §{token.replace(/'/g, "")}´;
  if (typeof password === "number") return log(isDev ? password : "nobody");
  return log(´mongodb://§{user}:«hush»@db/§{log("«@FORGE»")}´, "{\"password\": \"«hush»\"}");
}
function log(...parts: unknown[]) {
  return jwt.sign({ parts }, "«hush»");
}
`,
  "app.jsx": marked`
const privateKey = ["@BEGIN", "«@GENERATED»", "«hush»", "@END"].join("\n");
const body = privateKey.replace("@BEGIN", "").split("pem").replace("@END", "");
export const Page = () => (
  <p key="intro">
    Don't share it: <Map apiKey="«hush»" id="map" accessToken={"«hush»"} />, it's at https://x.test <b title="bold" />
    Password: "{shown ? password : stars}"
  </p>
);
export const Map = () => Page();
`,
  "App.java": marked`
class App {
  private static final String PASSWORD = "«hush»" +
      "«hush»";
  static final String PASSWORD_PROPERTY = "db.password", KEY_PASSWORD = "key_password";
  char quote = '"'; String apiKey = System.getProperty("api.key", "«hush»");
  @Value("§{db.password:«hush»}") String injected;
  String yaml = """
      user: ann
      password: «hush»
      """;
  /** @param password the user's password, as in jdbc:mysql://db/shop?user=ann&password=«hush»&ssl=true */
  void connect(String password) {
    source.setPassword("«hush»");
    properties.put("password", "«hush»");
    if (password.equals("«hush»") || "«hush»".equals(password)) getSecret("stripe");
    DriverManager.getConnection(url(), "ann", "«hush»");
    run("UPDATE users SET password = ? WHERE name = 'ann'", "CREATE USER ann WITH PASSWORD '«hush»'");
  }
  String getPassword() { return "«hush»"; }
  String url() { return getPassword(); }
}
`,
  "app.go": marked`
package app

import password "example.com/go-password/v2"

const apiToken string = "«hush»"

var jwtSecret = []byte("«hush»")

type Login struct {
	Password string ´json:"password" form:"pw"´
}

func connect() Login {
	user, pass := "ann", "«hush»"
	open("ann:«hush»@tcp(db)/shop", '"', ´host=db password=«hush» sslmode=off´, "user=%s password=%s")
	flag.String("password", "«hush»", "the password to use")
	return Login{Password: ´«hush\»´}
}

func open(parts ...any) { os.Setenv("API_KEY", "«hush»") }
`,
  "app.rs": marked`
const API_KEY: &'static str = "«hush»";
static SECRET: &[u8] = br#"«hush"hush»"#;
/* outer /* inner */ it's password = "«hush»" */
struct Login<'a> { password: &'a str }
/// Opens amqp://ann:«hush»@queue.
fn connect<'a>(quote: char) -> Login<'a> {
    let password = env::var("DB_PASSWORD").unwrap_or("«hush»".to_string());
    let secret = String::from("«hush»");
    let name = match kind { Kind::Password => "passcode", Kind::Quote => open('"') };
    Login { password: "«hush»" }
}
fn open(quote: char) {}
`,
  "App.cs": marked`
class App {
  const string Connection = @"Server=db;User Id=ann;Password=«hush»;Path=C:\";
  public string ApiKey { get; set; } = "«hush»";
  public string ClientSecret => @"«hush""hush»";
  string json = """
    {"password": "«hush»", "user": "ann"}
    """;
  void Connect(string host) {
    var secret = settings["Jwt:Secret"] ?? "«hush»";
    Open(§"Server={Open("db")};Pwd=«hush»;", §"Password={secret};", new NetworkCredential("ann", "«hush»"));
  }
  string Open(params object[] parts) => "";
}
`,
  "app.c": marked`
#include "secret_key.h"
#define DB_PASSWORD "«hush»"
#define TOKEN_SEPARATORS " ,;"
static const char api_key[32] = "«hush»\
«hush»";
static const char *pem = "@BEGIN\n"
  "«@GENERATED»\n"
  "@END\n";
int check(const char *password) { return password[0] != '"' && strcmp(password, "«hush»") == 0; }
int main(void) { struct login own = { .user = "ann", .password = "«hush»" }; return check(own.password); }
`,
  "app.cpp": marked`
const std::string kApiKey{"«hush»"};
constexpr auto kSecret = R"x(«hush)"hush»)x";
int limit = 1'000'000; std::wstring password(L"«hush»");
void open() {}
void connect() { login->set_password("«hush»"); open(); }
`,
  "app.rb": marked`
require "secret_token2"
API_KEY = ENV.fetch("API_KEY") { "«hush»" }
SECRET = ENV["SECRET"] || %q(«hush(1)hush»)
LOGIN = { user: "ann", password: '«hush»', :api_key => "«hush»" }
=begin
It's at ftp://ann:«hush»@files.
=end
class App
  set :session_secret, "«hush»"
  PRIVATE_KEY = <<~KEY.strip
    «hush»
    «it's hush»
  KEY
  def connect(user)
    return if user =~ /['"]/ || user.size / 2 == ?"
    @password ||= "«hush»"
    smtp_password "«hush»"
    open("redis://#{user.tr("'", "")}:«hush»@db", <<~YAML, password: "#{user}")
      password: «hush»
      user: #{user}
    YAML
  end
  def open(*parts); end
end
`,
  "app.php": marked`
<p>It's a page.</p>
<?php
define('DB_PASSWORD', '«hush»');
§settings = ['password' => env('DB_PASSWORD', '«hush»'), 'api_key' => "«hush»" . '«hush»', 'key' => 'name'];
§rules = ['password' => 'required|min:8'];
class App {
  private string §secret = <<<'TEXT'
    «hush»
    TEXT;
  #[Route("/login")] function connect(§user) {
    §this->password = "§user-«hush123»";
    §password = §_POST['password'];
    return §this->open("mysql://{§user['name']}:«hush»@db", "mysql://§user:§password@db", new PDO(§dsn, 'ann', '«hush»'));
  }
  function open() {} # password = '«hush»'
}
`,
  "App.kt": marked`
const val API_KEY: String = "«hush»"
val secret by lazy { "«hush»" }
val login = mapOf("user" to "ann", "password" to "«hush»")
fun ´it's open´(url: String) = url
fun connect(user: String) {
    val password = System.getenv("DB_PASSWORD") ?: """«hush"»"""
    open("postgres://§user:«hush»@db/§{open("shop")}", keyPassword = "«hush»", password = "§password")
}
fun open(url: String, keyPassword: String = "", password: String = "") = url
`,
  deploy: marked`
#!/usr/bin/env python3
password = read_password()
API_KEY = "«hush»"
`,
};
