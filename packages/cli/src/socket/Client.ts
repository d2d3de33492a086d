// Has a running server do a command's work. See Protocol.ts for why giving up is safe at every step.
import { existsSync, realpathSync } from "node:fs"
import { connect } from "node:net"
import { dirname, join, resolve } from "node:path"
import { debuglog } from "node:util"
import { BUILD } from "../Build.ts"
import type { Streams } from "../Streams.ts"
import { type Address, addressesIn, isPrivate, keyOf, socketFolder } from "./Address.ts"
import { type Call, type Channel, channelOn, type Hello, type Receipt, type ServerMessage } from "./Protocol.ts"
import { type Setup, setupOf } from "./Setup.ts"

/** About what the work costs here, so a server that is stopped or busy doubles a call's time at worst. */
const READY_MS = 500
/** Between two messages. A long run of indexing reports its progress more often. */
const SILENCE_MS = 2000

const INSTALL_VARIABLES = ["VIRTUAL_ENV", "CONDA_PREFIX", "GOMODCACHE", "GOPATH", "CARGO_HOME"]

const debug = debuglog("solera")

type Connection = Channel<Hello | Call | Receipt>

function within<A>(milliseconds: number, work: Promise<A>): Promise<A> {
  return new Promise((resolve, reject) => {
    // If it was this process that did not run meanwhile, the answer is already there to be read.
    const timer = setTimeout(() => setImmediate(reject, new Error(`silent for ${milliseconds} ms`)), milliseconds)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

async function next(connection: Connection, milliseconds: number): Promise<ServerMessage> {
  const message: ServerMessage = JSON.parse(await within(milliseconds, connection.receive()))
  if (message.type === "declined") throw new Error(`declined: ${message.reason}`)
  return message
}

/** A guess, which only picks the socket: the server parses the arguments and the event, and checks the root. */
async function likelyRoot(args: ReadonlyArray<string>, streams: Streams): Promise<string> {
  // A hook must end in time, even if its input does not.
  const input = args[0] === "hook" ? await within(SILENCE_MS, streams.input()) : undefined
  const event = input && JSON.parse(new TextDecoder().decode(input))
  const at = args.findLastIndex((arg) => /^--repo(=|$)/.test(arg))
  const folder = at < 0 ? event?.cwd || event?.workspace_roots?.[0] : args[at]?.slice("--repo=".length) || args[at + 1]
  const real = realpathSync.native(resolve(folder ?? "."))
  for (let above = real; above !== dirname(above); above = dirname(above))
    if (existsSync(join(above, ".git"))) return above
  return real
}

/** Greets them all at once, so that one that is stopped holds nothing up, and calls the first that is ready. */
async function callFirstReady(addresses: ReadonlyArray<Address>, setup: Setup, call: Call, streams: Streams) {
  const servers = addresses.map(({ path, pid }) => ({ pid, socket: connect(path) }))
  const greetings = servers.map(async ({ pid, socket }) => {
    const connection: Connection = channelOn(socket)
    connection.send({ setup })
    if ((await next(connection, READY_MS)).type !== "ready") throw new Error("it speaks another protocol")
    return { pid, connection }
  })
  try {
    const { pid, connection } = await Promise.any(greetings)
    connection.send(call)
    const code = await follow(connection, streams)
    debug("answered by process %d", pid)
    return code
  } finally {
    for (const { socket } of servers) socket.destroy()
  }
}

/** Gives the exit code. It throws only while nothing has been printed. */
async function follow(connection: Connection, streams: Streams): Promise<number> {
  const print = async (stdout: string, stderr: string): Promise<string | undefined> => {
    if (stderr !== "") streams.error(stderr)
    return stdout === ""
      ? undefined
      : streams.output(stdout).then(
          () => undefined,
          (error: Error) => error.message,
        )
  }
  let hasPrinted = false
  try {
    for (;;) {
      const message = await next(connection, SILENCE_MS)
      if (message.type === "progress") streams.progress(message.line)
      else if (message.type === "input") connection.send({ input: (await streams.input()).toString("base64") })
      else if (message.type === "store") connection.send({})
      else if (message.type === "print") {
        const error = await print(message.stdout, message.stderr)
        hasPrinted = error === undefined
        connection.send({ error })
      } else if (message.type === "exit") {
        await print(message.stdout, message.stderr)
        return message.code
      } else throw new Error("it speaks another protocol")
    }
  } catch (error) {
    // The agent has its reply. If the server never confirms the turn, its items are only maybe held.
    if (hasPrinted) return 0
    throw error
  }
}

/** The exit code, if a server has answered. Otherwise nothing is printed, and `streams` still has all the input. */
export async function askServer(args: ReadonlyArray<string>, streams: Streams): Promise<number | undefined> {
  if (BUILD === undefined) return undefined
  try {
    const folder = socketFolder()
    if (folder === undefined) throw new Error("sockets are off, or SOLERA_SOCKETS is no short absolute path")
    if (!isPrivate(folder)) throw new Error(`${folder} is missing, or is no folder that only you can enter`)
    const root = await likelyRoot(args, streams)
    const key = keyOf(root)
    const addresses = addressesIn(folder).filter((address) => address.key === key)
    if (addresses.length === 0) throw new Error(`no server runs in ${root}`)
    const variables = Object.fromEntries(INSTALL_VARIABLES.map((name) => [name, process.env[name] ?? ""]))
    return await callFirstReady(addresses, setupOf(root), { args, cwd: process.cwd(), variables }, streams)
  } catch (error) {
    debug("not served: %s", (error instanceof AggregateError ? error.errors : [error]).join("; "))
    return undefined
  }
}
