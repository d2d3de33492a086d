// The server's instructions, the snippet and the skill teach the same lessons, so they share one text.

/** Codex may show only the first 512 characters, so these must do by themselves. */
const essentials = [
  "Call get_context with your task before you read or grep this repository: it returns the exact code, then only what changed.",
  "Pass the last cursor that you can still see. Pass none after losing context, and give none to a subagent.",
  "Drop what is marked INVALIDATE_PREVIOUS; CHANGED replaces those lines.",
]

const further = [
  "Restore only the RESTORE_AVAILABLE items that you need, with read.",
  "Record decisions with remember.",
]

const command = 'solera compile --task "TASK" --cursor CURSOR'

/** What the MCP server tells a client at the start. It is paid for on every model call. */
export const instructions: string = [...essentials, ...further, `If these tools fail, run: ${command}`].join("\n")

/** The same for a server that has Grape's tool names. */
export const grapeInstructions: string = [
  ...essentials.map((lesson) => lesson.replace("get_context", "grape_get_context")),
  "A sessionId serves in place of a cursor, if you alone use it; set resetSession after losing context.",
  "Restore only the RESTORE_AVAILABLE items that you need: pass PATH:FROM-TO to grape_get_omitted_item as restoreToken.",
].join("\n")

const lessons = [...essentials, ...further].map((lesson) => `- ${lesson}`).join("\n")

/** For a user to paste into `AGENTS.md` or the like. */
export const snippet: string = `## Solera

This repository is served by the \`solera\` MCP server.

${lessons}
- When the server is down, run \`${command}\`.
`

/** The one part of the skill that is always in the model's context. */
export const skillDescription: string =
  "Get the exact code for a task from Solera before reading files or grepping. Use when starting a bug fix, feature, refactor or question about this repository, after edits, and after losing context."

export const skill: string = `---
name: solera
description: ${skillDescription}
---

# Solera

${lessons}

When the MCP server is down, use the command. Leave out \`--cursor\` when you have none.

- get_context: \`${command}\`
- code_search: \`solera search "QUERY" --cursor CURSOR\`
- read: \`solera read PATH#SYMBOL PATH:FROM-TO --cursor CURSOR\`
- remember: \`solera remember "TEXT" --kind decision --anchor PATH#SYMBOL\`
- recall: \`solera recall "QUERY"\`
`
