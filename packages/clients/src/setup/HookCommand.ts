// The line that runs a hook. One that is committed must do nothing, silently, for a teammate who has no Solera.
import type { JsonHooks, Launch } from "../Client.ts"
import { commandLine } from "./Shell.ts"

export interface HookCommand {
  /** The fields of the handler that hold a command. */
  readonly fields: { readonly command: string } & Readonly<Record<string, string>>
  /** The command alone, as release 0.1.0 wrote it. */
  readonly plain: string
}

const IF_FOUND = "command -v solera >/dev/null &&"

const forPosix = (plain: string): string => `${IF_FOUND} ${plain} || true`

/** The first half is a comment to PowerShell, and the second one to bash. */
const forBoth = (plain: string): string =>
  `echo \`# <#\` >/dev/null; ${IF_FOUND} ${plain}; exit 0 #> | Out-Null; if (Get-Command solera -ea 0) { ${plain} }; exit 0`

/** Whether a line is one of those written here. */
export function isGuarded(line: string): boolean {
  const plain = /solera hook [\w-]+/.exec(line)?.[0] ?? ""
  return line === forPosix(plain) || line === forBoth(plain)
}

export function hookCommand({ windows }: JsonHooks, launch: Launch, platform: NodeJS.Platform): HookCommand {
  const isPosix = platform !== "win32" || windows === "bash"
  const plain = commandLine(launch, isPosix ? "posix" : "powershell")
  // A user's own hook names this copy of Solera.
  if (launch[0] !== "solera") return { plain, fields: { command: plain } }
  if (typeof windows === "object") return { plain, fields: { command: forPosix(plain), [windows.field]: plain } }
  if (windows === "powershell") return { plain, fields: { command: forBoth(plain) } }
  return { plain, fields: { command: isPosix ? forPosix(plain) : plain } }
}
