import type { ClientProfile } from "@solera/core/internal"
import type { Client } from "../Client.ts"
import { claudeCode } from "./ClaudeCode.ts"
import { claudeDesktop } from "./ClaudeDesktop.ts"
import { codex } from "./Codex.ts"
import { cursor } from "./Cursor.ts"
import { gemini } from "./Gemini.ts"
import { generic } from "./Generic.ts"
import { opencode } from "./Opencode.ts"
import { vsCode } from "./VsCode.ts"
import { windsurf } from "./Windsurf.ts"
import { zed } from "./Zed.ts"

export const clients: ReadonlyArray<Client> = [
  claudeCode,
  claudeDesktop,
  codex,
  cursor,
  vsCode,
  gemini,
  windsurf,
  zed,
  opencode,
  generic,
]

/** What the client that gave this name over MCP can take. One that is not known has no limits and loads no rule. */
export function readerFor(name: string | undefined, meta?: unknown): ClientProfile {
  const client = clients.find(({ names }) => names?.test(name ?? ""))
  return {
    name,
    conversation: client?.conversationIn?.(meta),
    patches: true,
    loadsRule: () => false,
    ...client?.reader,
  }
}
