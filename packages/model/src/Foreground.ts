import * as Context from "effect/Context"

/** True while somebody waits for all vectors, which is worth the memory of a second encoder. */
export const Foreground: Context.Reference<boolean> = Context.Reference("@solera/model/Foreground", {
  defaultValue: () => false,
})
