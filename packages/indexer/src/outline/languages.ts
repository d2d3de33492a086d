import type { Parser } from "./Syntax.ts"
import type { Grammar } from "./tree-sitter/Grammar.ts"

export interface Language {
  readonly name: string
  /** In lower case, without the dot. */
  readonly extensions?: ReadonlyArray<string>
  /** Tested against the file's name in lower case, before any extension. */
  readonly files?: RegExp
  /** Tested against the program in a shebang line. */
  readonly programs?: RegExp
  readonly kind: "code" | "document" | "data" | "manifest"
  readonly load: () => Promise<Parser>
}

/** `known` is a list of extensions, or a pattern for the whole name. */
function language<Key extends string>(
  kind: Language["kind"],
  name: string,
  known: string | RegExp,
  module: () => Promise<Record<NoInfer<Key>, Parser>>,
  key: Key,
): Language {
  const by = typeof known === "string" ? { extensions: known.split(" ") } : { files: known }
  return { name, kind, ...by, load: async () => (await module())[key] }
}

type Known = Pick<Language, "files" | "programs">

function parsed(
  name: string,
  extensions: string,
  module: () => Promise<{ readonly grammar: Grammar }>,
  also?: Known,
): Language {
  const load = async () => (await import("./tree-sitter/index.ts")).treeSitter((await module()).grammar)
  return { name, kind: "code", extensions: extensions.split(" "), ...also, load }
}

const scripts = () => import("./typescript/index.ts")
const components = () => import("./typescript/components.ts")
const markdown = () => import("./documents/markdown.ts")
const json = () => import("./data/json.ts")
const toml = () => import("./data/toml.ts")
const manifests = () => import("./data/manifests.ts")

export const LANGUAGES: ReadonlyArray<Language> = [
  {
    ...language("code", "typescript", "ts mts cts ets", scripts, "typescript"),
    programs: /^(?:deno|bun|tsx|ts-node)$/,
  },
  language("code", "tsx", "tsx", scripts, "tsx"),
  {
    ...language("code", "javascript", "js mjs cjs jsx gs es6 jsm xsjs xsjslib", scripts, "javascript"),
    programs: /^(?:node(?:js)?|zx)$/,
  },
  language("code", "vue", "vue", components, "component"),
  language("code", "svelte", "svelte", components, "component"),
  language("code", "astro", "astro", components, "component"),
  parsed("python", "py pyi pyw pyx bzl star", () => import("./tree-sitter/grammars/python.ts"), {
    files: /^scons(?:truct|cript)$/,
    programs: /^(?:python|pypy|uv)$/,
  }),
  {
    name: "notebook",
    kind: "code",
    extensions: ["ipynb"],
    load: async () => (await import("./notebooks/cells.ts")).notebook(),
  },
  parsed("go", "go", () => import("./tree-sitter/grammars/go.ts")),
  parsed("rust", "rs", () => import("./tree-sitter/grammars/rust.ts")),
  parsed("java", "java", () => import("./tree-sitter/grammars/java.ts"), { programs: /^java$/ }),
  parsed("kotlin", "kt kts", () => import("./tree-sitter/grammars/kotlin.ts"), { programs: /^kotlin$/ }),
  parsed("scala", "scala sc sbt", () => import("./tree-sitter/grammars/scala.ts"), { programs: /^scala(?:-cli)?$/ }),
  parsed("csharp", "cs csx cake", () => import("./tree-sitter/grammars/csharp.ts")),
  parsed("ruby", "rb rbw rbi rake ru jbuilder thor podspec", () => import("./tree-sitter/grammars/ruby.ts"), {
    files: /^(?:rake|vagrant|guard|pod|fast|cap|brew)file$/,
    programs: /^j?ruby$/,
  }),
  parsed("php", "php phtml php5 php7 php8 ctp module theme", () => import("./tree-sitter/grammars/php.ts"), {
    programs: /^php$/,
  }),
  parsed("swift", "swift", () => import("./tree-sitter/grammars/swift.ts"), { programs: /^swift$/ }),
  parsed("dart", "dart", () => import("./tree-sitter/grammars/dart.ts"), { programs: /^dart$/ }),
  parsed("elixir", "ex exs", () => import("./tree-sitter/grammars/elixir.ts"), { programs: /^elixir$/ }),
  parsed("lua", "lua luau nse", () => import("./tree-sitter/grammars/lua.ts"), { programs: /^lua(?:jit)?$/ }),
  parsed("c", "c", () => import("./tree-sitter/grammars/c.ts")),
  parsed(
    "cpp",
    "h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp tcc cppm ixx cu cuh ino metal",
    () => import("./tree-sitter/grammars/cpp.ts"),
  ),
  parsed("shell", "sh bash zsh ksh bats command", () => import("./tree-sitter/grammars/shell.ts"), {
    files: /^\.(?:bashrc|bash_profile|bash_aliases|zshrc|zprofile|profile)$/,
    programs: /^(?:ba|z|k|da|a)?sh$/,
  }),
  parsed("terraform", "tf tofu hcl", () => import("./tree-sitter/grammars/terraform.ts")),
  language("code", "sql", "sql psql pgsql ddl", () => import("./schemas/sql.ts"), "sql"),
  language("code", "protobuf", "proto", () => import("./schemas/protobuf.ts"), "protobuf"),
  language("document", "markdown", "md markdown mdx mdc", markdown, "markdown"),
  language("document", "markdown", /^\.(?:(?:cursor|windsurf|cline|roo)?rules|goosehints)$/, markdown, "markdown"),
  language("document", "restructuredtext", "rst", () => import("./documents/restructuredtext.ts"), "restructuredText"),
  language("data", "json", "json jsonc", json, "json"),
  language("data", "yaml", "yaml yml", () => import("./data/yaml.ts"), "yaml"),
  language("data", "toml", "toml", toml, "toml"),
  language("manifest", "json-manifest", /^(?:package|composer)\.json$/, json, "jsonManifest"),
  language("manifest", "toml-manifest", /^(?:(?:cargo|pyproject)\.toml|pipfile)$/, toml, "tomlManifest"),
  language("manifest", "requirements", /^(?:[\w.]+-)?requirements[\w.-]*\.(?:txt|in)$/, manifests, "requirements"),
  language("manifest", "go-mod", /^go\.mod$/, manifests, "goMod"),
  language("manifest", "gemfile", /^gemfile$|\.gemspec$/, manifests, "gemfile"),
  language("manifest", "maven", /^pom\.xml$/, manifests, "maven"),
  language("manifest", "gradle", /^build\.gradle(?:\.kts)?$/, manifests, "gradle"),
  language("manifest", "nuget", /\.csproj$|^directory\.packages\.props$/, manifests, "nuget"),
  language("manifest", "swift-package", /^package\.swift$/, manifests, "swiftPackage"),
]
