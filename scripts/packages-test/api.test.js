// What the libraries promise for good. After a change that only adds to it, rewrite api/ with `npm run api`.
import { join } from "node:path"
import { Project } from "ts-morph"
import { expect, test } from "vitest"
import { libraries, root } from "./packages.js"
import { exportsOf, makePrinter } from "./signatures.js"

const project = new Project({ tsConfigFilePath: join(root, "tsconfig.json"), skipAddingFilesFromTsConfig: true })

const entries = libraries.flatMap(({ name, folder, manifest }) =>
  Object.entries(manifest.exports)
    .filter(([path]) => !path.startsWith("./internal"))
    .map(([path, { source }]) => ({
      library: name,
      title: manifest.name + path.slice(1),
      file: project.addSourceFileAtPath(join(folder, source)),
    })),
)

// The types of the JSON API are looked up by route, so only this shows their fields.
const routes = `import type { Endpoint, Input, Output } from "./api/index.ts"
  export type Routes = { [E in Endpoint]: { input: Input<E>; output: Output<E> } }`
const file = project.createSourceFile(join(root, "packages/server/src/unsaved-routes.ts"), routes)
entries.push({ library: "server", title: "Input and Output of @solera/server/api, by route", file })

const checker = project.getTypeChecker().compilerObject
for (const entry of entries) entry.exports = exportsOf(checker, checker.getSymbolAtLocation(entry.file.compilerNode))
const everyExport = entries.flatMap(({ exports }) => exports)

test.for([...new Set(entries.map(({ library }) => library))])("the public API of %s is as in api/", async (library) => {
  const unnamed = new Set()
  const print = makePrinter(checker, everyExport, unnamed)
  const shown = (exported) => {
    const [, home] = /.*\/packages\/([^/]+)\/src\//.exec(exported.symbol.declarations[0].getSourceFile().fileName)
    return home === library
      ? print(exported)
      : `${exported.isValue ? "" : "type "}${exported.name}, as in @solera/${home}`
  }
  const parts = entries
    .filter((entry) => entry.library === library)
    .flatMap(({ title, exports }) => [`// ${title}`, ...exports.map(shown)])
  expect.soft([...unnamed], "public types use these, which no public entry exports").toEqual([])
  await expect(`${parts.join("\n\n")}\n`).toMatchFileSnapshot(join(root, "api", `${library}.txt`))
})
