// Installed packages, read on demand as `dep:` paths. They are in no index, so each turn looks them up again.
import type { Masking } from "@solera/core"
import type { Dependencies, Snapshot } from "@solera/core/internal"
import type { Importer } from "./Ecosystem.ts"
import { filesOf, makeFileCache } from "./files.ts"
import { namedIn } from "./offers.ts"
import { packagesOf } from "./packages.ts"
import { expand, fileAt } from "./targets.ts"

interface Installation extends Dependencies {
  readonly fileAt: (path: string) => ReturnType<typeof fileAt>
}

/** Gives one turn its view of what is installed. */
export function makeDependencies() {
  const cache = makeFileCache()
  return (snapshot: Snapshot, masking: Masking, variables: Importer["variables"]): Installation => {
    const turn = { snapshot, packages: packagesOf(snapshot, variables), files: filesOf(snapshot, masking, cache) }
    return {
      expand: (target, characters) => expand(turn, target, characters),
      namedIn: (query, paths) => namedIn(turn, query, paths),
      fileAt: (path) => fileAt(turn, path),
    }
  }
}
