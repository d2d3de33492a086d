import { resolve } from "node:path"
import * as Flag from "effect/cli/Flag"
import { Invocation } from "./Invocation.ts"

/** A flag that is undefined when it is left out. */
export const maybe = <A>(flag: Flag.Flag<A>, description: string): Flag.Flag<A | undefined> =>
  flag.pipe(Flag.withDescription(description), Flag.withDefault(undefined))

export const toggle = (name: string, description: string): Flag.Flag<boolean> =>
  Flag.Boolean(name).pipe(Flag.withDescription(description), Flag.withDefault(false))

/** A flag that may be given many times. */
export const many = (name: string, description: string): Flag.Flag<ReadonlyArray<string>> =>
  Flag.String(name).pipe(Flag.withDescription(`${description} (repeatable)`), Flag.atLeast(0), Flag.withDefault([]))

export const splitAtCommas = (lists: ReadonlyArray<string>): ReadonlyArray<string> =>
  lists.flatMap((list) => list.split(",").map((one) => one.trim())).filter(Boolean)

/** As `many`, and each may hold a list with commas. */
export const commaList = (name: string, description: string): Flag.Flag<ReadonlyArray<string>> =>
  Flag.map(many(name, description), splitAtCommas)

export const repoFlag = maybe(Flag.String("repo"), "A folder of the repository (default: the current folder)")

export const withFlag = many("with", "A further repository to answer from")

/** What nearly every command takes. */
export const common = {
  // A server's current folder is not its caller's.
  repo: Flag.mapEffect(repoFlag, (repo) =>
    Invocation.useSync(({ served }) => (served ? resolve(served.cwd, repo ?? ".") : repo)),
  ),
  json: toggle("json", "Print the result as JSON"),
}
