// Which package may know which. docs/how-it-works/architecture.md shows the same table.
import { isBuiltin } from "node:module"
import { posix } from "node:path"
import { ts } from "ts-morph"

const BELOW_MCP = [
  "query",
  "clients",
  "folder",
  "memory",
  "indexer",
  "model",
  "storage",
  "secrets",
  "flows",
  "git",
  "text",
  "core",
]

const MAY_IMPORT = {
  cli: ["server", "node", "mcp", ...BELOW_MCP],
  server: ["node", "mcp", ...BELOW_MCP],
  node: BELOW_MCP,
  mcp: ["core", "memory", "folder"],
  query: ["core", "memory", "indexer", "text"],
  clients: ["core", "text"],
  folder: ["core", "flows", "secrets", "text"],
  memory: ["core", "text"],
  indexer: ["core", "git", "text"],
  model: ["core", "text"],
  storage: ["core"],
  secrets: ["core", "text"],
  flows: ["git", "text"],
  git: [],
  text: [],
  core: [],
}

/** The indexer's folders. Each may import from those on earlier rows. */
const INDEXER_ROWS = [
  ["basics"],
  ["git", "outline"],
  ["tree"],
  ["host"],
  ["graph"],
  ["ranking"],
  ["search", "dependencies"],
  ["workspace"],
]

function folderFault(path, target) {
  const [from, to] = [path, target].map((it) => /^packages\/indexer\/src\/(\w+)\//.exec(it)?.[1])
  if (from === undefined || from === to) return undefined
  const row = INDEXER_ROWS.findIndex((folders) => folders.includes(from))
  const allowed = INDEXER_ROWS.slice(0, Math.max(row, 0)).flat()
  return allowed.includes(to) ? undefined : `${from} may import ${allowed.join(", ") || "no other folder"}`
}

const SQL_MODULE = /^(node:sqlite|effect\/sql(\/.*)?|@effect\/sql-.*)$/
const SQL_TEXT =
  /^\s*(SELECT\s[\s\S]*\bFROM\b|INSERT (OR \w+ )?INTO |UPDATE \w+ SET |DELETE FROM |(CREATE|ALTER|DROP) [A-Z ]*(TABLE|INDEX) |PRAGMA )/

/** Cypher defines its tables in words that read like SQL. */
const CYPHER = "packages/query/src/Statements.ts"

function importFault(path, specifier) {
  const [group, name] = path.split("/")
  if (specifier.startsWith(".")) {
    const target = posix.join(posix.dirname(path), specifier)
    if (!target.startsWith(`${group}/${name}/`)) return "it leaves the package; import the other package by name"
    return folderFault(path, target)
  }
  if (name !== "storage" && SQL_MODULE.test(specifier)) return "SQL belongs in storage"
  if (name === "core" && isBuiltin(specifier)) return "core does no I/O; declare a service for another package to fill"
  if (name === "core" && !/^effect(\/|$)/.test(specifier)) return "core depends on effect alone"
  const [scope, target, entry] = specifier.split("/")
  if (scope !== "@solera") return undefined
  // No reply shows what a codec ranks first, so this benchmark alone measures from inside.
  if (path.startsWith("apps/bench/src/vectors/")) return undefined
  if (group === "apps") return entry === "internal" ? "an app uses public entries only" : undefined
  const allowed = MAY_IMPORT[name] ?? []
  return allowed.includes(target) ? undefined : `${name} may import ${allowed.join(", ") || "nothing of ours"}`
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier?.text
  if (ts.isImportTypeNode(node)) return node.argument.literal?.text
  const loads =
    ts.isCallExpression(node) && /^(import|require|process\.getBuiltinModule)$/.test(node.expression.getText())
  return loads && node.arguments[0] && ts.isStringLiteralLike(node.arguments[0]) ? node.arguments[0].text : undefined
}

const isSql = (node) =>
  (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) && SQL_TEXT.test(node.getText().slice(1))

/** One message for each place where the source file at `path` breaks the table. */
export function layerFaults(path, text) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true)
  const faults = []
  const report = (node, message) =>
    faults.push(`${path}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${message}`)
  function visit(node) {
    const specifier = specifierOf(node)
    const fault = specifier && importFault(path, specifier)
    if (fault) report(node, `imports ${specifier}, but ${fault}`)
    if (!path.startsWith("packages/storage/") && path !== CYPHER && isSql(node)) report(node, "SQL belongs in storage")
    ts.forEachChild(node, visit)
  }
  visit(file)
  return faults
}
