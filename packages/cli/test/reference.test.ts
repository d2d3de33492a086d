// Keeps the two reference pages equal to the command. `npm run test:slow -- reference --update` rewrites their lower parts.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { expect, test } from "vitest"
import { folder, mcp, output, repo, start } from "./harness.ts"

const MARK = "<!-- Below this line, the page is written by packages/cli/test/reference.test.ts. -->\n"

async function expectPage(name, sections) {
  const page = join(import.meta.dirname, "../../../docs/reference", name)
  const [prose] = readFileSync(page, "utf8").replaceAll("\r\n", "\n").split(MARK)
  await expect([prose + MARK, ...sections].join("\n")).toMatchFileSnapshot(page)
}

const cell = (words) => words.replaceAll("|", "\\|").replaceAll("<", "&lt;").replaceAll("*", "\\*")

/** Padded as the formatter wants it. */
function table(head, rows) {
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map((row) => row[at].length)))
  const line = (row) => `| ${row.map((words, at) => words.padEnd(widths[at])).join(" | ")} |\n`
  return rows.length === 0 ? "" : `\n${[head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("")}`
}

const helpOf = async (...path) => JSON.parse(await text(start(folder(), ["help", ...path, "--json"]).stdout))

const rowsOf = (help) =>
  [
    ...help.arguments.map((one) => [one.name.toUpperCase(), one]),
    ...help.flags.map((one) => [`--${one.name}${one.type === "boolean" ? "" : ` ${one.type.toUpperCase()}`}`, one]),
  ].map(([label, { description, required }]) => [
    `\`${label}\``,
    `${cell(description)}${required ? " (required)" : ""}`,
  ])

/** What several subcommands take is listed once. */
async function sectionOf({ name, description }) {
  const help = await helpOf(name)
  const forms = await Promise.all(help.commands.map(async (form) => [form.name, await helpOf(name, form.name)]))
  const uses = (forms.length > 0 ? forms : [[name, help]]).flatMap(([form, help]) =>
    rowsOf(help).map((row) => ({ form, row })),
  )
  const rows = Array.from(Map.groupBy(uses, ({ row }) => row.join()).values(), (same) => {
    const [label, meaning] = same[0].row
    return [label, same.length < forms.length ? `For ${same.map(({ form }) => form).join(", ")}: ${meaning}` : meaning]
  })
  const shared = rows.filter(([, meaning]) => /^(A folder of the repository|Print the result as JSON)/.test(meaning))
  const also = shared.length > 0 ? ` Takes ${shared.map(([label]) => label.replace(" STRING", "")).join(" and ")}.` : ""
  const subcommands = table(
    ["Subcommand", "Meaning"],
    help.commands.map((form) => [`\`${form.name}\``, form.description]),
  )
  return `## solera ${name}\n\n${description}.${also}\n${subcommands}${table(
    ["Argument", "Meaning"],
    rows.filter((row) => !shared.includes(row)),
  )}`
}

test("docs/reference/commands.md matches the command", { timeout: 300_000 }, async () => {
  const sections = []
  for (const command of (await helpOf()).commands) sections.push(await sectionOf(command))
  await expectPage("commands.md", sections)
})

const fields = ({ properties = {}, required = [] }, prefix = "") =>
  Object.entries(properties).flatMap(([name, field]) => {
    const type = field.enum?.join(", ") ?? (field.type === "array" ? `list of ${field.items.type}s` : field.type)
    const row = [
      `\`${prefix}${name}\``,
      type,
      `${cell(field.description ?? "")}${required.includes(name) ? " (required)" : ""}`.trim(),
    ]
    return [row, ...fields(field.items ?? field, `${prefix}${name}.`)]
  })

test("docs/reference/mcp-tools.md matches the server", async () => {
  const [root, agent] = [repo({ "a.txt": "a" }), folder()]
  output(agent, ["folder", "init", "."])
  const servers = {
    "Default tools": [],
    "With `--tools inspect`": ["--tools", "inspect"],
    "With `--tools knowledge`": ["--tools", "knowledge"],
    "With `--folder`": ["--folder", agent],
  }
  const seen = new Set()
  const sections = []
  for (const [title, flags] of Object.entries(servers)) {
    sections.push(`## ${title}\n`)
    for (const { name, description, inputSchema } of (await (await mcp(root, flags)).client.listTools()).tools) {
      if (!seen.has(name))
        sections.push(
          `### ${name}\n\n${cell(description)}\n${table(["Argument", "Type", "Meaning"], fields(inputSchema))}`,
        )
      seen.add(name)
    }
  }
  await expectPage("mcp-tools.md", sections)
})
