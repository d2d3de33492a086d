import { compile, type Pack, solera } from "../solera.ts"
import { audit, type Beliefs } from "../transport/beliefs.ts"

export const TASK = "the fare of a long ride is rounded wrongly"
export const BUDGET = 3000

export const isReset = (pack: Pack): boolean => pack.items.some(({ id }) => id === "*")

/** An agent that reads every reply, and can be asked at a quiet moment whether all that it believes is true. */
export class Witness {
  readonly #root: string
  #cursor: string | undefined
  #beliefs: Beliefs = new Map()
  #unchecked: Pack["items"] = []

  constructor(root: string) {
    this.#root = root
  }

  async turn(): Promise<Pack> {
    const pack = await compile(this.#root, TASK, BUDGET, ...(this.#cursor ? ["--cursor", this.#cursor] : []))
    this.#cursor = pack.cursor
    this.#unchecked = [...this.#unchecked, ...pack.items]
    return pack
  }

  /** Takes a turn, during which nothing may be edited. */
  async falseBeliefs(mayReset = false): Promise<ReadonlyArray<string>> {
    const { cursor } = await this.turn()
    const pack = { cursor, items: this.#unchecked }
    const { beliefs, faults } = audit(this.#root, this.#beliefs, pack)
    this.#beliefs = beliefs
    this.#unchecked = []
    return [...faults.map(({ detail }) => detail), ...(isReset(pack) && !mayReset ? ["a cursor was not honoured"] : [])]
  }
}

/** Those of these notes' texts that the repository has lost. */
export async function lostNotes(root: string, texts: ReadonlyArray<string>): Promise<ReadonlyArray<string>> {
  const stored = await solera(root, ["recall", "--all", "--json", "--limit", String(2 * texts.length + 100)])
  return texts.filter((text) => !stored.includes(text))
}

export interface Outcome {
  readonly calls: number
  readonly notes: number
  readonly errors: ReadonlyArray<string>
  readonly lost: ReadonlyArray<string>
  readonly falseBeliefs: ReadonlyArray<string>
}
