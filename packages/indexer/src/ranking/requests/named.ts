import type { Query, Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { fileOf } from "../../basics/paths.ts"
import { graphOf } from "../../graph/index.ts"
import { subjectsBesides } from "./wording.ts"

const MOST_CHARACTERS = 4000
const MOST_CHECKED = 12
const MOST_WARNINGS = 3

const PATH = /(?<![\w@.:~$\\/*-])(?:\.\/)?\/?[\p{L}\p{N}_.@-]+(?:[\\/][\p{L}\p{N}_.@[\]-]+)*\/?(?![\w(*/])/gu
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|[ch]pp|vue|svelte|mdx?|ya?ml|toml|sh|sql|s?css)$/
/** Such as Node.js. */
const PRODUCT = /^(?:[A-Z]\w*|node|next|vue|nuxt|react|express|three|chart|d3|p5)\.js$/

const besidesTrouble = subjectsBesides("broken crash typo read review open")

/**
 * Says which of the paths in a task are missing or ignored. A report also names its author's own files, so past the
 * first line a missing path counts only if it starts with a folder of this repository.
 */
export const aboutNamedPaths = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  { task, files }: Pick<Query, "task" | "files">,
) {
  const text = task.slice(0, MOST_CHARACTERS).replace(/\w+:\/\/\S+/g, " ")
  const heading = text.split("\n", 1)[0] ?? ""
  const written = (text.match(PATH) ?? [])
    .map((it) => it.replace(/\.+$/, ""))
    .filter((it) => /\w\/|\.[a-z]/i.test(it) && !PRODUCT.test(it))
  const warnings: Array<string> = []
  let rest = task
  for (const one of [...new Set([...files, ...written])].slice(0, MOST_CHECKED)) {
    const path = yield* Effect.orElseSucceed(snapshot.relative(one.replaceAll("\\", "/")), () => "")
    if (
      path === "" ||
      snapshot.files.has(path) ||
      (/(?:^|\/)(?:node_modules|site-packages)\//.test(path) && !heading.includes(one))
    )
      continue
    const { paths } = graphOf(snapshot).codebase
    const isFolder = (folder: string): boolean => paths.all().some((it) => it.startsWith(`${folder}/`))
    const modules = /\.\w+$/.test(path)
      ? [path, path.replace(/\.([cm]?)js$/, ".$1ts")]
      : [path, ...["ts", "js", "py"].map((it) => `${path}.${it}`)]
    if (modules.some((it) => paths.endingIn(it).length > 0) || isFolder(path)) continue
    const isRooted = path.includes("/") && isFolder(path.slice(0, path.indexOf("/")))
    const isSurelyPath =
      files.includes(one) || (isRooted && /\.\w+$|\/$/.test(one)) || (heading.includes(one) && CODE.test(path))
    // `res.json` and `and/or` are no paths, but `.env` or `build/out.txt` may be.
    if (!isSurelyPath && !/^\.|\//.test(path) && !heading.includes(one)) continue
    const { is, reason } = yield* snapshot.whyAbsent(path)
    if (is !== "missing" || isSurelyPath) rest = rest.replaceAll(one, " ")
    // Skipped files have a warning of their own, and hints that match nothing too.
    if (is === "missing" ? !isSurelyPath || files.includes(one) : snapshot.skipped.some((it) => it.path === path))
      continue
    if (is === "ignored" && !isSurelyPath && reason.includes("hidden") && !/^\.|\/.*\.\w+$/.test(path)) continue
    const alike = is === "missing" ? paths.endingIn(fileOf(path)) : []
    warnings.push(
      `${path} ${reason}.${alike.length > 0 && alike.length <= 3 ? ` Did you mean ${alike.join(" or ")}?` : ""}`,
    )
  }
  const namesNothingElse = rest !== task && besidesTrouble(rest).length === 0
  return { warnings: warnings.slice(0, MOST_WARNINGS), namesNothingElse }
})
