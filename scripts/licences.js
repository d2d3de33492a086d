import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { APACHE_GRAMMARS, GRAMMARS } from "./grammars.js"

const LICENCE_FILE = /^(licen[cs]e|copying|notice|third.?party.?notice)/i

/** The folder of the installed package that a file lies in, if any. */
const packageFolderOf = (file) => /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0]

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim())
  if (texts.length === 0 && !license) throw new Error(`${name} names no licence, so it cannot be bundled.`)
  const credit = `The package has no licence file. Its author: ${author?.name ?? author ?? "not named"}.`
  return [`${name} ${version} (${license ?? "see below"})`, ...(texts.length > 0 ? texts : [credit])].join("\n\n")
}

const LADYBUG_PARTS = `ladybug.wasm, as built by LadybugDB

It also holds libraries of others, among them ALP, ANTLR, Brotli, cppjieba, fast_float, FastPFor, LZ4, Mbed TLS, miniz,
Apache Parquet, RE2, CRoaring, SimSIMD, Snappy, Apache Thrift, utf8proc, yyjson and Zstandard. Its package has none of
their notices: see the folder third_party of https://github.com/LadybugDB/ladybug.`

/** Code that reaches the bundle inside another package, which does not pass its licence on. */
function embeddedNotices() {
  const read = (path) => readFileSync(join(import.meta.dirname, "..", path), "utf8").trim()
  const mit = read("LICENSE").replace(/^[\s\S]*?(?=Permission is hereby granted)/, "")
  const apache = read("node_modules/typescript/LICENSE")
  return [
    `typescript, as part of ts-morph (Apache-2.0)\n\nCopyright (c) Microsoft Corporation.\n\n${apache}`,
    LADYBUG_PARTS,
    ...Object.entries(APACHE_GRAMMARS).map(
      ([name, credit]) => `tree-sitter-${name} (Apache-2.0)\n\n${credit}\n\n${apache}`,
    ),
    ...Object.entries(GRAMMARS)
      .filter(([, holders]) => holders.length > 0)
      .map(([name, holders]) =>
        [`tree-sitter-${name} (MIT)`, holders.map((holder) => `Copyright (c) ${holder}`).join("\n"), mit].join("\n\n"),
      ),
  ]
}

/** The licences of all packages that these files come from. */
export function licencesOf(files) {
  const notices = [...new Set(files.map(packageFolderOf).filter(Boolean))].map(noticeOf).concat(embeddedNotices())
  const opening = "This folder holds code of the packages below, under their own licences."
  return `${[opening, ...new Set(notices.sort())].join(`\n\n${"-".repeat(80)}\n`)}\n`
}
