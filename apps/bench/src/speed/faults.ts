import type { Benchmark } from "../Benchmark.ts"
import { crowd } from "./crowd.ts"
import { kills } from "./kills.ts"

export const benchmark: Benchmark = {
  about:
    "Whether anything fails, is lost or turns false when many processes work at once, are killed, or meet a damaged or full disk",
  flags: {
    processes: { value: "N", about: "How many run at once (16)" },
    rounds: { value: "N", about: "How many calls each of them makes (6)" },
    kills: { value: "N", about: "How often a server is killed (2000)" },
  },
  async run(args) {
    const [processes, killed] = [args.count("processes", 16), args.count("kills", 2000)]
    const data = { crowd: await crowd(processes, args.count("rounds", 6)), kills: await kills(killed) }
    const trials = [
      { name: `${processes} processes at once`, ...data.crowd },
      { name: `${killed} kills`, ...data.kills },
    ]
    const failuresOf = ({ errors, lost, falseBeliefs }: (typeof trials)[number]) => [
      ...errors,
      ...lost.map((what) => `lost: ${what}`),
      ...falseBeliefs,
    ]
    return {
      data,
      tables: [
        {
          title: "Faults",
          columns: ["", "calls", "notes written", "errors", "lost writes", "false beliefs"],
          rows: trials.map((it) => [
            it.name,
            it.calls,
            it.notes,
            it.errors.length,
            it.lost.length,
            it.falseBeliefs.length,
          ]),
        },
      ],
      chart: {
        title: "Calls and failures",
        labels: trials.map(({ name }) => name),
        series: [
          { name: "calls", values: trials.map(({ calls }) => calls) },
          { name: "failures", values: trials.map((trial) => failuresOf(trial).length) },
        ],
      },
      notes: [
        `Among the kills: ${data.kills.gitInits} times git init, ${data.kills.fullDisks} full disks and ${data.kills.damagedPages} damaged pages.`,
        `${data.kills.reportedLost} notes lay on a damaged page, were reported as lost, and came back from a backup.`,
      ],
      failures: trials.flatMap(failuresOf),
    }
  },
}
