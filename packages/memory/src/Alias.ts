import { hashOf } from "./Hash.ts"

export type Mask = (text: string) => string

const ALIAS = /^masked-[0-9a-f]{8}$/

export const isAlias = (name: string): boolean => ALIAS.test(name)

/** Stands for a name that has turned out to hold a secret. Unlike a mask, it still tells two names apart. */
export const aliasOf = (name: string): string => (isAlias(name) ? name : `masked-${hashOf(name).slice(0, 8)}`)

export const safeName = (name: string, mask: Mask): string => (mask(name) === name ? name : aliasOf(name))

/** Some secrets are known only by the name that they are given. */
export const maskValue = (name: string, value: string, mask: Mask): string => {
  const pair = mask(`${name}=${value}`)
  return mask(pair.startsWith(`${name}=`) ? pair.slice(name.length + 1) : value)
}
