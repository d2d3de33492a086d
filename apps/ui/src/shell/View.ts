import type { Output } from "@solera/server/api"
import type { Parameters } from "../route.ts"
import type { Theme } from "./theme.ts"

/** What every view is given. */
export interface ViewProps {
  readonly parameters: Parameters
  readonly repository: Output<"GET /repository">
  readonly theme: Theme
}
