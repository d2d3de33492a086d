import type { Diagnostic } from "@solera/clients/internal/setup"
import { oneLine } from "@solera/core/internal"
import { locate } from "@solera/indexer/internal"
import { auditPrivacy } from "@solera/node/internal"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common, toggle } from "../../Flags.ts"
import { show } from "../../Output.ts"
import { inRepository } from "../../Repository.ts"
import { health } from "./Health.ts"
import { describePrivacy } from "./PrivacyText.ts"
import { machineAt } from "./ThisMachine.ts"

const describeCheck = ({ status, name, message, hint }: Diagnostic): string =>
  `${status}  ${name}: ${oneLine(message)}${hint ? `\n      ${oneLine(hint)}` : ""}`

export const doctor = Command.make(
  "doctor",
  { privacy: toggle("privacy", "Say what is stored, ignored and masked, and what can leave the machine"), ...common },
  Effect.fnUntraced(function* (given) {
    if (given.privacy) return yield* show(given.json, yield* inRepository(given.repo, auditPrivacy()), describePrivacy)
    const { root } = yield* locate(given.repo ?? ".")
    const checks = yield* inRepository(root, health(machineAt(root), given.repo ?? "."))
    const ok = checks.every(({ status }) => status !== "fail")
    if (!ok) process.exitCode = 3
    yield* show(given.json, { ok, checks }, () => checks.map(describeCheck).join("\n"))
  }),
).pipe(Command.withDescription("Check Node, git, the state, the index and each client's entry"))
