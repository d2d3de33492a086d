import * as Context from "effect/Context"

/** The client at the other end, and what it can take. */
export interface ClientProfile {
  /** As it gave it over MCP. */
  readonly name?: string | undefined
  /** The session that the hooks of the calling agent use, where the client or a hook tells who is calling. */
  readonly conversation?: string | undefined
  /** It turns `<` and `>` into HTML escapes. */
  readonly escapes?: boolean | undefined
  /** The size in UTF-8 bytes past which the client cuts a reply or moves it to a file. */
  readonly maxBytes?: number | undefined
  readonly maxTokens?: number | undefined
  readonly maxLines?: number | undefined
  /** False where a rewind could go unnoticed, so that a patch might meet text that the agent has lost. */
  readonly patches: boolean
  /**
   * Whether the client puts this rule file in the context by itself. `has` tells whether the tree holds a path, and
   * `textOf` gives another rule file, which may import this one. `root` is the worktree's folder.
   */
  readonly loadsRule: (
    path: string,
    text: string,
    has: (path: string) => boolean,
    textOf?: (path: string) => string | undefined,
    root?: string,
  ) => boolean
}

/** A reference, since it differs by call and must pass through `Packs` and `Tool.call`, which are public. */
export const ClientProfile: Context.Reference<ClientProfile> = Context.Reference<ClientProfile>(
  "@solera/core/ClientProfile",
  {
    defaultValue: () => ({ patches: true, loadsRule: () => false }),
  },
)

/** Cuts a reply that is no pack at the end of a line, and says so. `rest` tells how to get what was cut. */
export const clipped = (text: string, maxBytes: number, rest: string): string => {
  const encoder = new TextEncoder()
  const bytes = encoder.encode(text)
  if (bytes.length <= maxBytes) return text
  const notice = `\n[Cut to ${maxBytes} bytes. ${rest}]`
  const kept = new TextDecoder().decode(bytes.subarray(0, maxBytes - encoder.encode(notice).length), { stream: true })
  return kept.slice(0, kept.includes("\n") ? kept.lastIndexOf("\n") : undefined) + notice
}
