import * as Context from "effect/Context"

/** What one machine knows besides the ledger, which several may share. */
export class Machine extends Context.Service<
  Machine,
  {
    /** Tells it from the others. */
    readonly name: string
    /** The ids of the sessions whose last reply could not be stored. Their newest turn is not what the agent saw. */
    readonly unrecorded: {
      readonly has: (sessionId: string) => boolean
      readonly add: (sessionId: string) => void
      readonly delete: (sessionId: string) => void
    }
  }
>()("@solera/core/Machine") {}
