// What an agent did with tools of its own, as a hook reports it. Paths are absolute, and texts are not masked.

/** A tool showed lines of one file with their numbers. */
export interface NumberedRead {
  readonly kind: "lines"
  readonly path: string
  readonly lines: ReadonlyMap<number, string>
}

/** A tool's output, which may hold text of any of these files. */
export interface Output {
  readonly kind: "output"
  readonly paths: ReadonlyArray<string>
  readonly text: string
}

/** A file before and after an edit, as the agent that made it would have them. */
export interface Versions {
  /** Undefined where nothing tells. */
  readonly before: string | undefined
  readonly after: string
}

export interface Edit {
  readonly kind: "edit"
  readonly path: string
  /** The agent gave all of the new text, or deleted the file. */
  readonly whole: boolean
  /** From the file's present text. Undefined when the edit cannot be found in it. */
  readonly versions: (now: string) => Versions | undefined
}

export type Observation = NumberedRead | Output | Edit
