import * as Context from "effect/Context"

/** Knows which files hold an agent client's standing rules, and what each one governs. */
export class RuleFiles extends Context.Service<
  RuleFiles,
  {
    /** Called for every path of the tree, so it must be cheap. */
    readonly isRuleFile: (path: string) => boolean
    /** Whether the rule file governs work on a path. The empty path stands for the repository as a whole. */
    readonly scope: (rulePath: string, text: string) => (path: string) => boolean
  }
>()("@solera/core/RuleFiles") {}
