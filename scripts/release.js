// What changesets leaves undone: one changelog for users, and the version in the manifests that it does not see.
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"

/** The root package is the command's tarball. */
const MANIFESTS = [
  "package.json",
  "plugins/solera/.claude-plugin/plugin.json",
  "plugins/solera/.codex-plugin/plugin.json",
]
const HEADING = "# Changelog\n"

const read = (...path) => readFileSync(join(...path), "utf8")

/** Call it before `changeset version`, which deletes them. */
export const pendingSummaries = (root) =>
  readdirSync(join(root, ".changeset"))
    .filter((name) => name.endsWith(".md"))
    .map((name) =>
      read(root, ".changeset", name)
        .replace(/^---.*?\n---/s, "")
        .trim(),
    )

export function recordRelease(root, summaries) {
  const { version } = JSON.parse(read(root, "packages/cli/package.json"))
  for (const path of MANIFESTS)
    writeFileSync(join(root, path), read(root, path).replace(/"version": ".*"/, `"version": "${version}"`))
  if (summaries.length === 0) return
  const entry = `${HEADING}\n## ${version}\n\n${summaries.join("\n\n")}\n`
  writeFileSync(join(root, "CHANGELOG.md"), entry + read(root, "CHANGELOG.md").slice(HEADING.length))
}
