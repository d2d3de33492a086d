import { availableParallelism } from "node:os"
import { join } from "node:path"
import { messageOf, progress } from "../Benchmark.ts"
import { sum } from "../figures.ts"
import { commitAll, git, remove } from "../scratch.ts"
import { compile } from "../solera.ts"
import { damagePage } from "./damage.ts"
import { type Program, SOLERA } from "./meter.ts"
import { cursorIn, startServer } from "./Server.ts"
import { edit, lineIn, sampleRepository } from "./Subject.ts"
import { BUDGET, isReset, lostNotes, type Outcome, TASK, Witness } from "./Witness.ts"

/** A warm server is killed within this share of a cold command's time: some turns and notes, on any machine. */
const WARM_SHARE = 1 / 3
/** Each project takes this many kills, so that what one leaves behind meets the next. */
const KILLS_IN_A_ROW = 50

/** A cold server has no index, and is killed while it starts or builds one. */
type Fault = "warm" | "cold" | "git init" | "damaged page" | "full disk"

function faultAt(kill: number): Fault {
  if (kill === 2) return "git init"
  if (kill % 10 === 4) return "damaged page"
  if (kill % 10 === 6 && process.platform !== "win32") return "full disk"
  return kill % 2 === 1 ? "cold" : "warm"
}

/** Writes fail past a random point of a file's first 400 kB, which any user can arrange, unlike a real full disk. */
const onFullDisk = (): Program => ({
  command: ["sh", "-c", `ulimit -f ${Math.ceil(Math.random() * 800)}; exec "$@"`, "sh", ...SOLERA.command],
})

export interface KillOutcome extends Outcome {
  readonly gitInits: number
  readonly damagedPages: number
  readonly fullDisks: number
  /** Notes on a damaged page, which a warning named. */
  readonly reportedLost: number
}

/** Kills a server that is busy with turns and notes, and sees that the next call works and knows all that it answered. */
async function killsInOneProject(count: number, onKill: () => void): Promise<KillOutcome> {
  const root = sampleRepository()
  remove(join(root, ".git"))
  const witness = new Witness(root)
  const started = performance.now()
  const line = lineIn(await witness.turn())
  const coldMilliseconds = performance.now() - started
  const [errors, lost, falseBeliefs]: [Array<string>, Array<string>, Array<string>] = [[], [], []]
  const notes = new Map<string, string>()
  let cursor: string | undefined
  let [calls, reportedLost] = [0, 0]

  async function serveUntilKilled(fault: Fault): Promise<void> {
    if (fault === "cold") for (const part of ["", "-wal", "-shm"]) remove(join(root, `.solera/index.db${part}`))
    const server = startServer(fault === "full disk" ? onFullDisk() : SOLERA, root)
    const kill = (within: number) => setTimeout(() => server.child.kill("SIGKILL"), Math.random() * within)
    const keepsTurns = fault !== "damaged page" && fault !== "full disk"
    let timer = fault === "cold" ? kill(coldMilliseconds) : undefined
    try {
      for (;;) {
        edit(root, line)
        const reply = await server.call("get_context", { query: TASK, cursor })
        calls++
        if (keepsTurns && /^INVALIDATE_PREVIOUS \*/m.test(reply)) lost.push(`the turn ${cursor}`)
        if (keepsTurns) cursor = cursorIn(reply)
        if (fault === "git init" && timer === undefined) git(root, "init", "--quiet")
        timer ??= kill(WARM_SHARE * coldMilliseconds)
        const [id, text] = [`n${calls}`, `Note ${calls++} was acknowledged.`]
        await server.call("remember", { id, text }).then(
          () => notes.set(id, text),
          (error) => {
            if (fault !== "full disk" || !/state\.db cannot be used/.test(messageOf(error))) throw error
          },
        )
      }
    } catch (error) {
      if (!server.child.killed) errors.push(`${fault}: ${messageOf(error)}`)
    }
    clearTimeout(timer)
    await server.close()
  }

  async function round(fault: Fault, isLast: boolean): Promise<void> {
    const recover = fault === "damaged page" ? await damagePage(root, () => [...notes.keys()]) : undefined
    await serveUntilKilled(fault)
    if (recover !== undefined) {
      const { reported, silent } = await recover()
      reportedLost += reported.length
      lost.push(...silent.map((id) => `note ${id}, without a warning`))
      cursor = undefined
    }
    // After a plain kill, the next server's calls are the test.
    if ((fault !== "warm" && fault !== "cold") || isLast) {
      calls++
      falseBeliefs.push(...(await witness.falseBeliefs(fault === "damaged page")))
    }
    if (fault === "git init") {
      commitAll(root, "Start")
      git(root, "clean", "-xfdq")
    }
  }

  const faults = Array.from({ length: count }, (_, kill) => faultAt(kill))
  for (const [kill, fault] of faults.entries()) {
    onKill()
    await round(fault, kill === count - 1).catch((error) => errors.push(`${fault}: ${messageOf(error)}`))
  }
  if (cursor && isReset(await compile(root, TASK, BUDGET, "--cursor", cursor))) lost.push(`the turn ${cursor}`)
  lost.push(...(await lostNotes(root, [...notes.values()])))
  const times = (fault: Fault): number => faults.filter((one) => one === fault).length
  const counts = { gitInits: times("git init"), damagedPages: times("damaged page"), fullDisks: times("full disk") }
  return { calls, notes: notes.size, errors, lost, falseBeliefs, ...counts, reportedLost }
}

export async function kills(count: number): Promise<KillOutcome> {
  const outcomes: Array<KillOutcome> = []
  let [left, killed] = [count, 0]
  async function lane(): Promise<void> {
    while (left > 0) {
      const share = Math.min(left, KILLS_IN_A_ROW)
      left -= share
      outcomes.push(await killsInOneProject(share, () => progress(`Kill ${++killed} of ${count}`)))
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, lane))
  const total = (field: Exclude<keyof KillOutcome, "errors" | "lost" | "falseBeliefs">): number =>
    sum(outcomes.map((outcome) => outcome[field]))
  return {
    calls: total("calls"),
    notes: total("notes"),
    errors: outcomes.flatMap(({ errors }) => errors),
    lost: outcomes.flatMap(({ lost }) => lost),
    falseBeliefs: outcomes.flatMap(({ falseBeliefs }) => falseBeliefs),
    gitInits: total("gitInits"),
    damagedPages: total("damagedPages"),
    fullDisks: total("fullDisks"),
    reportedLost: total("reportedLost"),
  }
}
