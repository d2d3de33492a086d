import { type Stats, statSync } from "node:fs"
import type { Stamp } from "@solera/core/internal"

/**
 * File times advance in ticks, so a second write within the tick of the first leaves the same stamp. A stamp proves
 * nothing until that tick is over: some milliseconds on most file systems, two seconds on those that keep no fractions.
 */
export const tickOf = (stats: Stats): number => (stats.ctimeMs % 10 === 0 ? 2100 : 30)

/**
 * Null when the stamp cannot be relied on yet. `readAt` is a time before the content was read. The change time, which
 * no program can set, is kept to a fraction of a microsecond.
 */
export const stampOf = (stats: Stats, readAt: number): Stamp | null =>
  readAt - stats.ctimeMs > tickOf(stats) ? unprovenStampOf(stats) : null

export const unprovenStampOf = (stats: Stats): Stamp => [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino]

/** The file changed "in the future": the clock was set back, or a file server's is ahead. So its age is unknown. */
export const isAhead = (stats: Stats, now: number): boolean => stats.ctimeMs - now > tickOf(stats)

export const fits = (stamp: Stamp | null, stats: Stats): boolean =>
  stamp !== null &&
  stamp[2] === stats.ctimeMs &&
  stamp[0] === stats.size &&
  stamp[1] === stats.mtimeMs &&
  stamp[3] === stats.ino

const MAY_BE_MISSING = { throwIfNoEntry: false } as const

/** Undefined for what is missing or out of reach. */
export function look(path: string, stat: typeof statSync = statSync): Stats | undefined {
  try {
    return stat(path, MAY_BE_MISSING)
  } catch {
    return undefined
  }
}

/** The files and folders that a result was read from. While none of them changes, the result holds. */
export class Sources {
  readonly #stamps = new Map<string, Stamp | null | undefined>()

  /** Call it before reading the path. */
  add(path: string): Stats | undefined {
    const now = Date.now()
    const stats = look(path)
    if (!this.#stamps.has(path)) this.#stamps.set(path, stats && stampOf(stats, now))
    return stats
  }

  include(other: Sources): void {
    for (const [path, stamp] of other.#stamps) if (!this.#stamps.has(path)) this.#stamps.set(path, stamp)
  }

  get unchanged(): boolean {
    for (const [path, stamp] of this.#stamps) {
      const stats = look(path)
      if (stats ? !fits(stamp ?? null, stats) : stamp !== undefined) return false
    }
    return true
  }
}
