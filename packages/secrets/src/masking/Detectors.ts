import { type KnownValue, knownValueFinder } from "./KnownValues.ts"
import { findAssignedSecrets, findUrlPasswords } from "./Literals.ts"
import { misreadFinder } from "./Misread.ts"
import { findPrivateKeys } from "./PrivateKeys.ts"
import { findProviderKeys } from "./ProviderKeys.ts"
import type { Detector } from "./Span.ts"

/** Raise it with any change to what is masked: indexes are keyed by it. */
export const SHAPES_VERSION = "5"

/** The most telling kind comes first. */
export const findersFor = (values: ReadonlyArray<KnownValue>): ReadonlyArray<Detector> => [
  knownValueFinder(values),
  misreadFinder(values),
  findPrivateKeys,
  findProviderKeys,
  findUrlPasswords,
  findAssignedSecrets,
]
