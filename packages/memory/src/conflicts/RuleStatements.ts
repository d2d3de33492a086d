import type { SoleraError } from "@solera/core"
import { derivation, OpenFiles, type RuleFiles, Rules, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { hashOf } from "../Hash.ts"
import { opposingPairs, type SourcedStatement } from "./Contradiction.ts"
import { statementsIn } from "./Statement.ts"

type Found<A> = Effect.fn.Return<A, SoleraError, RuleFiles>

/** Where the index keeps a hash of the rules that were last found to agree. A sharper `oppose` needs a new number. */
const AGREEING = "agreeing rules 2"

const rulesOf = Effect.fnUntraced(function* (snapshot: Snapshot): Found<ReadonlyArray<Rules.Rule>> {
  return (yield* Rules.all(yield* OpenFiles.make(snapshot), [])).rules
})

const read = derivation<{ statements?: ReadonlyArray<SourcedStatement> }>("rule statements", () => ({}))

/** The statements of every rule of the tree. */
export const statementsOfRules = Effect.fnUntraced(function* (
  snapshot: Snapshot,
): Found<ReadonlyArray<SourcedStatement>> {
  const known = snapshot.derive(read)
  known.statements ??= (yield* rulesOf(snapshot)).flatMap((rule) =>
    statementsIn(rule.item.text).map((statement) => ({ statement, rule })),
  )
  return known.statements
})

/** Whether no two rules oppose each other. That is the usual case and rules seldom change, so the answer is kept. */
export const rulesAgree = Effect.fnUntraced(function* (snapshot: Snapshot): Found<boolean> {
  const rules = yield* rulesOf(snapshot)
  const hash = hashOf(rules.map(({ item }) => item.hash).join())
  if (rules.length === 0 || (yield* snapshot.index.words.recall(AGREEING)) === hash) return true
  const statements = yield* statementsOfRules(snapshot)
  if (opposingPairs(statements, statements).length > 0) return false
  yield* Effect.ignore(snapshot.index.words.keep(AGREEING, hash))
  return true
})
