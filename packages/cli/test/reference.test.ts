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

const LEAST_USERS = 3
const same = (a) => (b) => a.join() === b.join()

/**
 * The sections of a page, each row said once. A row that several entries have goes into one table at the top, and an
 * entry that has all the other rows of an earlier one names that one.
 */
function sectionsOf(entries, head, sharedTitle) {
  const rows = entries.flatMap((entry) => entry.rows)
  const common = [...Map.groupBy(rows, (row) => row.join()).values()]
    .filter((users) => users.length >= LEAST_USERS && !/^`[A-Z]/.test(users[0][0]))
    .sort((a, b) => b.length - a.length)
    .map(([row]) => row)
  // A name stands for its commonest meaning. Its other meanings stay with their entries.
  const shared = common.filter((row) => common.find(([label]) => label === row[0]) === row)
  const ownOf = (entry) => entry.rows.filter((row) => !shared.some(same(row)))
  const sections = entries.map((entry, at) => {
    const base = entries
      .slice(0, at)
      .find((other) => ownOf(other).length > 1 && other.rows.every((row) => entry.rows.some(same(row))))
    const rest = entry.rows.filter((row) => !base?.rows.some(same(row)))
    const names = rest.filter((row) => shared.some(same(row))).map(([label]) => label.replace(/ [A-Z]+`$/, "`"))
    const taken = new Intl.ListFormat("en-GB").format([
      ...names,
      ...(base ? [`all arguments of \`${base.name}\``] : []),
    ])
    const tables = (entry.forms ?? "") + table(head, ownOf({ rows: rest }))
    const takes = taken && `\n${tables ? "Also takes" : "Takes"} ${taken}.\n`
    return `${entry.heading}\n\n${entry.description}\n${tables}${takes}`
  })
  return [`## ${sharedTitle}\n${table(head, shared)}`, ...sections]
}

/** Which of a command's subcommands take an argument, said the shorter way. */
function scopeOf(users, all) {
  const others = all.filter((form) => !users.includes(form))
  if (others.length === 0) return ""
  return others.length < users.length ? `Except for ${others.join(", ")}: ` : `For ${users.join(", ")}: `
}

async function entryOf({ name, description }) {
  const help = await helpOf(name)
  const uses = help.commands.length > 0 ? [] : rowsOf(help).map((row) => ({ form: name, row }))
  for (const { name: form } of help.commands)
    uses.push(...rowsOf(await helpOf(name, form)).map((row) => ({ form, row })))
  const formsOf = (some) => some.map(({ form }) => form)
  const all = help.commands.map((form) => form.name)
  const rows = Array.from(Map.groupBy(uses, ({ row }) => row.join()).values(), (users) => {
    const [label, meaning] = users[0].row
    return [label, scopeOf(formsOf(users), all) + meaning]
  })
  const forms = table(
    ["Subcommand", "Meaning"],
    help.commands.map((form) => [`\`${form.name}\``, form.description]),
  )
  return { name, heading: `## solera ${name}`, description: `${description}.`, forms, rows }
}

test("docs/reference/commands.md matches the command", { timeout: 300_000 }, async () => {
  const entries = []
  for (const command of (await helpOf()).commands) entries.push(await entryOf(command))
  await expectPage("commands.md", sectionsOf(entries, ["Argument", "Meaning"], "Flags that several commands take"))
})

const fields = ({ properties = {}, required = [] }, prefix = "") =>
  Object.entries(properties).flatMap(([name, field]) => {
    const type = field.enum?.join(", ") ?? (field.type === "array" ? `list of ${field.items.type}s` : field.type)
    const remarks = [...(type === "string" ? [] : [type]), ...(required.includes(name) ? ["required"] : [])]
    const meaning = `${cell(field.description ?? "")}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}`
    const row = [`\`${prefix}${name}\``, meaning.trim()]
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
  const entries = []
  for (const [title, flags] of Object.entries(servers)) {
    const { tools } = await (await mcp(root, flags)).client.listTools()
    const added = tools.filter((tool) => !entries.some(({ name }) => name === tool.name))
    for (const [at, { name, description, inputSchema }] of added.entries()) {
      const heading = `${at === 0 ? `## ${title}\n\n` : ""}### ${name}`
      entries.push({ name, heading, description: cell(description), rows: fields(inputSchema) })
    }
  }
  await expectPage("mcp-tools.md", sectionsOf(entries, ["Argument", "Meaning"], "Arguments that several tools take"))
})
