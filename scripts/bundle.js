// Builds dist/: the command with all its dependencies. All code lies flat in dist/, so `import.meta.dirname`
// finds the worker and the grammars from any chunk.
import { hash } from "node:crypto"
import { copyFileSync, cpSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { basename, dirname, join } from "node:path"
import { build } from "esbuild"
import { packTable } from "../packages/node/src/TokenTable.ts"
import { withWasmApart } from "./engine.js"
import { GRAMMARS } from "./grammars.js"
import { licencesOf } from "./licences.js"

const root = join(import.meta.dirname, "..")
const dist = join(root, "dist")

const ASSETS = [
  "web-tree-sitter/web-tree-sitter.wasm",
  ...Object.keys(GRAMMARS).map((name) => `@cursorless/tree-sitter-wasms/out/tree-sitter-${name}.wasm`),
].map((path) => realpathSync(join(root, "packages/indexer/node_modules", path)))
ASSETS.push(realpathSync(join(root, "packages/model/node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm")))

const requireIn = (name) => createRequire(join(root, "packages", name, "package.json"))

const COMMON = { absWorkingDir: root, bundle: true, legalComments: "eof", metafile: true, write: false }
const FOR_NODE = {
  ...COMMON,
  outdir: dist,
  platform: "node",
  target: "node22",
  conditions: ["source"],
  // The CommonJS build of jsonc-parser requires its parts in a way that no bundler can follow.
  mainFields: ["module", "main"],
  // Names are kept, so that a stack trace in a bug report can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
}

/** Stands other code in for a module. */
const replacing = (name, contents) => ({
  name,
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^${name}$`)
    onResolve({ filter }, ({ path }) => ({ path, namespace: "replaced" }))
    onLoad({ filter, namespace: "replaced" }, () => ({ contents }))
  },
})

/** These functions of one of Node's modules, which loads when the first is called. */
const lazily = (module, names) =>
  names
    .map((name) => `export const ${name} = (...args) => process.getBuiltinModule("${module}").${name}(...args)`)
    .join("\n")

const STEMMERS = ["arabic", "greek", "indian", "russian", "tamil"].map((name) => `@orama/stemmers/${name}`)

/**
 * Large libraries that a turn seldom needs. Each is a script of its own, since V8 pays at every start for all the code
 * in a script, run or not. By the script's name: the package that imports the library, then its entry points.
 */
const LIBRARIES = {
  mcp: ["mcp", "@modelcontextprotocol/server", "@modelcontextprotocol/server/stdio"],
  git: ["indexer", "isomorphic-git", "isomorphic-git/managers", "isomorphic-git/models"],
  "tree-sitter": ["indexer", "web-tree-sitter"],
  yaml: ["flows", "yaml"],
  toml: ["clients", "toml-eslint-parser"],
  detector: ["text", "jschardet"],
  encodings: ["text", "iconv-lite"],
  stemmers: ["text", ...STEMMERS],
}

/** Entry points that are imported at every start. Each loads its script when it is first used. */
const ON_FIRST_USE = {
  jschardet: (loaded) => `export const chardet = { detect: (...args) => ${loaded}.chardet.detect(...args) }`,
  "iconv-lite": (loaded) => `export default new Proxy({}, { get: (_, name) => ${loaded}.default[name] })`,
  ...Object.fromEntries(
    STEMMERS.map((entry) => [entry, (loaded) => `export const stemmer = (word) => ${loaded}.stemmer(word)`]),
  ),
}

// Beside the encoding, jschardet guesses each text's language. Nothing here reads that, and it loads 100 ms of models
// that ASCII and UTF-8 otherwise do not need.
const DETECTOR_MODELS = join(requireIn("text").resolve("jschardet"), "../models/models.bin.js")
const withoutLanguages = [
  replacing("\\./language\\.js", "export const fillLanguages = (_, results) => results"),
  replacing("\\./models\\.bin\\.js", 'export const readBytes = () => __load("detector-models").readBytes()'),
]

// These are plain scripts for loader.js. What the source loads with `import()` still runs only when it is asked for.
const AS_SCRIPT = {
  ...FOR_NODE,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  supported: { "dynamic-import": false },
  define: { "import.meta.dirname": "__dirname", "import.meta.url": "__url" },
  banner: { js: '(function(module,exports,require,__filename,__dirname,__url,__load){"use strict";' },
  footer: { js: "})" },
}

const libraries = Object.entries(LIBRARIES).map(([name, [importer, ...entries]]) =>
  build({
    ...AS_SCRIPT,
    stdin: {
      contents: entries.map((entry) => `export * as "${entry}" from "${entry}"`).join("\n"),
      resolveDir: join(root, "packages", importer),
    },
    outdir: undefined,
    outfile: join(dist, `${name}.cjs`),
    plugins: [
      // web-tree-sitter imports this to declare a `require`, which would hide the one that the import is turned into.
      replacing("module", 'module.exports = process.getBuiltinModule("node:module")'),
      ...(name === "detector" ? withoutLanguages : []),
    ],
  }),
)

/** By script, the name of its code cache. What an agent waits for has one of its own. */
const PROGRAMS = { turn: "process.argv[2]", whole: 'process.argv[2] === "mcp" ? "mcp" : ""' }

/** Stands for the hash of all scripts until that is known. A server answers only the commands of its own build. */
const UNKNOWN_BUILD = "solera-build-to-be-hashed"

const STAND_INS = [
  ...Object.entries(LIBRARIES).flatMap(([name, [, ...entries]]) =>
    entries.map((entry) => {
      const loaded = `__load("${name}")["${entry}"]`
      return replacing(entry, ON_FIRST_USE[entry]?.(loaded) ?? `module.exports = ${loaded}`)
    }),
  ),
  ...Object.entries(PROGRAMS).map(([name, use]) =>
    replacing(`\\./programs/${name}\\.ts`, `module.exports = __load("${name}", ${use})`),
  ),
  replacing("\\.\\./Build\\.ts", `export const BUILD = "${UNKNOWN_BUILD}"`),
  // Effect's terminal imports this at every start, and a turn reads no lines.
  replacing("node:readline", lazily("node:readline", ["createInterface", "emitKeypressEvents"])),
  replacing("node:readline/promises", lazily("node:readline/promises", ["createInterface"])),
  replacing("ts-morph", 'export const ts = __load("typescript")'),
  replacing(
    "@ts-morph/common",
    'export const getLibFiles = () => JSON.parse(process.getBuiltinModule("fs").readFileSync(__dirname + "/typescript-lib.json", "utf8"))',
  ),
  replacing("gpt-tokenizer/bpeRanks/o200k_base", 'throw new Error("dist/o200k_base.bin is missing.")'),
]

const scripts = build({
  ...AS_SCRIPT,
  entryPoints: {
    main: "packages/cli/src/main.ts",
    turn: "packages/cli/src/programs/turn.ts",
    whole: "packages/cli/src/programs/whole.ts",
    worker: "packages/indexer/src/host/worker.ts",
    "model-worker": "packages/model/src/runtime/model-worker.ts",
    "detector-models": DETECTOR_MODELS,
    // Only the compiler of ts-morph is used. Its wrappers and library declarations would double the time to load it.
    typescript: join(
      createRequire(requireIn("indexer").resolve("ts-morph")).resolve("@ts-morph/common"),
      "../typescript.js",
    ),
  },
  plugins: STAND_INS,
})

const bench = build({
  ...FOR_NODE,
  entryPoints: { bench: "apps/bench/src/main.ts" },
  format: "esm",
  splitting: true,
  // CommonJS dependencies expect these three names.
  banner: {
    js:
      'import{createRequire as __createRequire}from"node:module";' +
      "const require=__createRequire(import.meta.url),__filename=import.meta.filename,__dirname=import.meta.dirname;",
  },
})

const emitted = []
const engine = build({
  ...FOR_NODE,
  entryPoints: ["packages/query/src/engine/engine-process.ts"],
  format: "esm",
  plugins: [withWasmApart((name, contents) => emitted.push({ path: join(dist, name), contents }))],
})

const page = build({
  ...COMMON,
  entryPoints: ["main.tsx", "index.html", "icon.svg"].map((name) => `apps/ui/src/${name}`),
  outdir: join(dist, "ui"),
  loader: { ".html": "copy", ".svg": "copy" },
  format: "esm",
  splitting: true,
  target: "es2024",
  minify: true,
})

/** One character beyond ASCII, which esbuild leaves in regular expressions, would double a script's size in memory. */
function forLoader(script) {
  const ascii = script.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
  return `// ${hash("sha256", ascii).slice(0, 28)}\n${ascii}`
}

const builds = await Promise.all([scripts, ...libraries, bench, engine, page])

const files = builds.flatMap(({ outputFiles }) => outputFiles)
const isScript = ({ path }) => path.endsWith(".cjs")
const buildHash = hash(
  "sha256",
  files
    .filter(isScript)
    .map((file) => file.hash)
    .join(),
)

rmSync(dist, { recursive: true, force: true })
for (const file of [...files, ...emitted]) {
  mkdirSync(dirname(file.path), { recursive: true })
  writeFileSync(file.path, isScript(file) ? forLoader(file.text.replaceAll(UNKNOWN_BUILD, buildHash)) : file.contents)
}
for (const name of ["main", "worker", "model-worker"])
  writeFileSync(join(dist, `${name}.js`), `import { load } from "./loader.js"\nload("${name}")\n`)
for (const file of [...ASSETS, join(root, "scripts/loader.js")]) copyFileSync(file, join(dist, basename(file)))
writeFileSync(join(dist, "o200k_base.bin"), packTable(requireIn("node")("gpt-tokenizer/bpeRanks/o200k_base").default))
// The checker needs the declarations of the language's own library and of the DOM.
const libFiles = requireIn("indexer")("@ts-morph/common").getLibFiles()
writeFileSync(
  join(dist, "typescript-lib.json"),
  JSON.stringify(libFiles.filter(({ fileName }) => /lib\.(es|decorators|dom)/.test(fileName))),
)
cpSync(join(root, "apps/bench/fixtures"), join(dist, "fixtures"), { recursive: true })

const bundled = builds
  .flatMap(({ metafile }) => Object.values(metafile.outputs))
  .flatMap(({ inputs }) => Object.keys(inputs).map((path) => join(root, path)))
writeFileSync(join(dist, "THIRD-PARTY-LICENSES.txt"), licencesOf([...bundled, ...ASSETS]))
