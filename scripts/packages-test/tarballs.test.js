// What each tarball holds, read without installing it.
import { existsSync, readFileSync } from "node:fs"
import { isBuiltin } from "node:module"
import { join } from "node:path"
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core"
import { publint } from "publint"
import { formatMessage } from "publint/utils"
import { ts } from "ts-morph"
import { describe, expect, test } from "vitest"
import { packages, root } from "./packages.js"

const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]

describe.for(packages)("@solera/$name", ({ folder, manifest, tarball }) => {
  const bytes = new Uint8Array(readFileSync(tarball))
  const unpacked = createPackageFromTarballData(bytes)
  const base = `/node_modules/${manifest.name}/`
  const files = unpacked.listFiles().map((path) => path.slice(base.length))
  const read = (path) => unpacked.readFile(base + path)
  const packed = JSON.parse(read("package.json"))

  test("publint passes", async () => {
    // Its warnings about the bundle are of the sample project and of scripts that only our own loader reads.
    const level = manifest.bin ? "error" : "warning"
    const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level })
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([])
  })

  test("it holds a README and the licence, and nothing stray", () => {
    expect(files.filter((path) => !/^(bin|dist)\//.test(path)).sort()).toEqual(["LICENSE", "README.md", "package.json"])
    expect(read("LICENSE")).toBe(readFileSync(join(root, "LICENSE"), "utf8"))
  })

  if (manifest.bin) {
    test("it is the bundle, with the licences of its parts and no dependency", () => {
      const wanted = ["worker.js", "tree-sitter-go.wasm", "o200k_base.bin", "ui/index.html", "THIRD-PARTY-LICENSES.txt"]
      expect(files).toEqual(expect.arrayContaining(wanted.map((name) => `dist/${name}`)))
      expect({ ...packed.dependencies, ...packed.peerDependencies }).toEqual({})
    })
    return
  }

  test("every entry ships, with types that resolve", async () => {
    // publishConfig repeats the entries without the `source` condition, whose files stay behind.
    const built = Object.entries(manifest.exports).map(([entry, targets]) => [entry, targets.default])
    expect(packed.exports).toEqual(Object.fromEntries(built))
    const { types, problems } = await checkPackage(unpacked)
    expect(types).toEqual({ kind: "included" })
    // As attw's esm-only profile.
    expect(problems.filter(({ resolutionKind }) => !["node10", "node16-cjs"].includes(resolutionKind))).toEqual([])
  })

  test("each built file comes from a source file", () => {
    const sourceOf = (path) => join(folder, path.replace(/^dist/, "src").replace(/\.(js|d\.ts)$/, ".ts"))
    expect(files.filter((path) => path.startsWith("dist/") && !existsSync(sourceOf(path)))).toEqual([])
  })

  test("it declares exactly the packages that it loads, with effect as a peer", () => {
    const texts = files.filter((path) => path.startsWith("dist/")).map(read)
    const specifiers = texts.flatMap((text) => ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName))
    const loaded = specifiers.filter((one) => !one.startsWith(".") && !isBuiltin(one)).map(packageOf)
    const declared = Object.keys({ ...packed.dependencies, ...packed.peerDependencies })
    expect([...new Set(loaded)].filter((name) => !declared.includes(name))).toEqual([])
    // The grammars are found by their path, and not imported.
    const isUsed = (name) => loaded.includes(name) || texts.some((text) => text.includes(`"${name}/`))
    expect(declared.filter((name) => !isUsed(name))).toEqual([])
    expect(packed.dependencies?.effect).toBeUndefined()
  })

  test("it pins our other packages, whose internal entries change from release to release", () => {
    for (const [name, range] of Object.entries(packed.dependencies ?? {}))
      if (name.startsWith("@solera/")) expect(range, name).toBe(packed.version)
  })
})
