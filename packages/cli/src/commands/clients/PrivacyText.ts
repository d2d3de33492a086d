import { oneLine } from "@solera/core/internal"
import type { PrivacyReport } from "@solera/node"

export const describePrivacy = ({ stored, ignored, masked, agentFolder, leaves }: PrivacyReport): string => {
  const section = (title: string, lines: ReadonlyArray<string>): string =>
    [title, ...lines.map((line) => `  ${oneLine(line)}`)].join("\n")
  const listed = (label: string, list: ReadonlyArray<string>): ReadonlyArray<string> =>
    list.length > 0 ? [`${label} ${list.join(", ")}`] : []
  return [
    section(
      "Stored",
      stored.map(({ place, holds }) => `${place}: ${holds}`),
    ),
    section("Never read", [
      `what git ignores${agentFolder ? ", apart from the products of flows" : ""}`,
      "secrets.env, but to learn the values to mask and to give them to scripts",
      ...listed("what is listed in", ignored.ignoreFiles),
      ...listed("what solera.json excludes:", ignored.exclude),
      ...listed("all but what solera.json includes:", ignored.include),
    ]),
    section(
      "Left out",
      ignored.skipped.length > 0 ? ignored.skipped.map(({ path, reason }) => `${path} (${reason})`) : ["nothing"],
    ),
    section(
      "Masked",
      masked.length > 0
        ? Array.from(
            Map.groupBy(masked, ({ path }) => path),
            ([path, masks]) => masks.map(({ line, kind }, at) => `${at === 0 ? path : ""}:${line} ${kind}`).join(", "),
          )
        : ["nothing"],
    ),
    section("Leaves this machine", [
      ...(leaves.length > 0
        ? leaves.map(({ variable, to, what }) => `${what}, to ${to} (${variable})`)
        : ["nothing by itself: Solera opens no connection and sends no telemetry"]),
      ...(agentFolder ? ["run_script runs the agent's code with your network, and uv fetches its packages."] : []),
      "Your agent client passes the packs that it asks for to its model's provider.",
    ]),
  ].join("\n")
}
