export interface Check {
  readonly name: string
  /** Rejects when the store fails the check. */
  readonly run: () => Promise<void>
}
