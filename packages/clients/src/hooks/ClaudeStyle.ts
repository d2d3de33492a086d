import type { Json, JsonObject } from "effect/Schema"

// The shapes that Claude Code brought in and most other clients took over.

/** How long a client lets the hook run. The hook itself gives up sooner. */
export const TIMEOUT_SECONDS = 20

export const handler = (commands: JsonObject, timeout = TIMEOUT_SECONDS): JsonObject => ({
  type: "command",
  ...commands,
  timeout,
})

export const group = (commands: JsonObject, matcher?: string, timeout?: number): JsonObject => ({
  ...(matcher !== undefined && { matcher }),
  hooks: [handler(commands, timeout)],
})

export const answer = (hookEventName: string, additionalContext: string): Json => ({
  hookSpecificOutput: { hookEventName, additionalContext },
})

export const events = {
  SessionStart: { phase: "start", heard: true },
  UserPromptSubmit: { phase: "prompt", heard: true },
  PreCompact: { phase: "lost", heard: false },
} as const

/** The smallest limit that any client states, for those that state none. */
export const cautiousLimit = { maxBytes: 8000 }
