import type { SoleraError } from "@solera/core"
import { derivation, type Snapshot, type SourceFile } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { hashOf } from "../Hash.ts"
import type { Anchor } from "../Note.ts"
import { besideOf, declared, ownName, shapeOf } from "./Declaration.ts"
import { type CodeRange, excerptAt, excerptOf, textHashOf } from "./Excerpt.ts"
import { tokenHashOf } from "./formatting/Tokens.ts"
import type { Proof } from "./Proof.ts"

/** What became of anchored code. */
export type AnchorState =
  | { readonly is: Exclude<Anchor["proof"], "gone">; readonly now: CodeRange }
  | { readonly is: "gone"; readonly now?: undefined }

export const holds = ({ is }: AnchorState): boolean => is !== "changed" && is !== "gone"

const isSame = ({ text }: CodeRange, proof: Proof): boolean => hashOf(text) === proof.excerptHash

/** Runs of neighbouring items that are as long as the anchored ones. */
function windowsIn(file: SourceFile, size: number): ReadonlyArray<CodeRange> {
  return file.items.flatMap((_, first) => {
    let length = 0
    for (const [offset, { text }] of file.items.slice(first).entries()) {
      if (length + text.trimEnd().length === size) return excerptOf(file, file.items.slice(first, first + offset + 1))
      length += text.length + 1
      if (length > size) break
    }
    return []
  })
}

/** The code in a file that equals the anchored code, but perhaps for its name. */
export function matchesIn(file: SourceFile, proof: Proof): ReadonlyArray<CodeRange> {
  const { symbol, names, size } = proof
  if (symbol === undefined)
    return (names ? windowsIn(file, size) : [excerptOf(file, file.items)]).filter((one) => isSame(one, proof))
  const { spans } = file.outline
  const symbols = new Set([symbol, ...spans.flatMap((span) => span.symbol ?? [])])
  const owned = new Set([...symbols].map(ownName))
  for (const name of spans.flatMap((span) => span.defines)) if (!owned.has(name)) symbols.add(name)
  const isAlike = (one: CodeRange): boolean =>
    ownName(one.symbol ?? "") === ownName(symbol) ? isSame(one, proof) : shapeOf(one.text, one.symbol) === proof.shape
  return [...symbols].flatMap((name) => declared(file, name) ?? []).filter(isAlike)
}

/** What stands in a file under the anchor's own name, whatever it reads. */
function namesakeIn(file: SourceFile, { symbol, names, lines }: Proof): CodeRange | undefined {
  if (symbol !== undefined) return declared(file, symbol)
  const items =
    names?.length === 0 ? excerptAt(file, lines).items : file.items.filter(({ name }) => names?.includes(name) ?? true)
  return names === undefined || items.length > 0 ? excerptOf(file, items) : undefined
}

/** The files, other than `except`, that have an item with one of these hashes. */
export const filesWith = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  hashes: ReadonlyArray<string>,
  except: string,
): Effect.fn.Return<ReadonlyArray<SourceFile>, SoleraError> {
  const refs = yield* Effect.forEach(hashes, (hash) => snapshot.index.findText(hash, 0))
  const paths = [...new Set(refs.flat().map(({ path }) => path))].filter((path) => path !== except).sort()
  return (yield* Effect.forEach(paths, snapshot.open)).filter((file) => file !== undefined)
})

const arrival = (now: CodeRange, proof: Proof): AnchorState => ({
  is: now.symbol !== proof.symbol ? "renamed" : now.file.path !== proof.path ? "moved" : "holds",
  now,
})

/** Code under the anchor's name that reads otherwise. An anchor without a hash stands for whatever is there. */
const edited = (now: CodeRange, proof: Proof): AnchorState =>
  proof.excerptHash === "" || proof.tokenHash === tokenHashOf(now.text, now.file.outline.language)
    ? arrival(now, proof)
    : { is: "changed", now }

/** Whether equal code may be the anchored code. Under another name, a slight declaration must have kept its place. */
function mayBe(now: CodeRange, { symbol, twins, beside }: Proof): boolean {
  if (now.symbol === symbol) return true
  if (twins.includes(`#${now.symbol}`)) return false
  if (beside === undefined) return true
  const kept = besideOf(now).filter((name, side) => name === beside[side])
  return kept.length === 2 || kept.some(Boolean)
}

/** The paths that older copies have left. */
const deserted = Effect.fnUntraced(function* (snapshot: Snapshot, proof: Proof, home: SourceFile | undefined) {
  const paths: Array<string> = []
  for (const twin of proof.twins) {
    if (twin.startsWith("#")) {
      if (home && twin !== "#" && !declared(home, twin.slice(1))) paths.push(home.path)
      continue
    }
    const file = yield* snapshot.open(twin)
    if (!file || !(namesakeIn(file, proof) ?? matchesIn(file, proof)[0])) paths.push(twin)
  }
  return paths
})

/** Which of the copies in new places is the anchored code, if not all of them may be older copies that moved. */
function likeliest(copies: ReadonlyArray<CodeRange>, left: ReadonlyArray<string>, proof: Proof): CodeRange | undefined {
  const nearness = ({ file }: CodeRange, path: string): number =>
    path.split("/").filter((part) => file.path.split("/").includes(part)).length
  const isOwn = (copy: CodeRange): boolean => left.every((path) => nearness(copy, path) < nearness(copy, proof.path))
  const score = (copy: CodeRange): number =>
    nearness(copy, proof.path) + (textHashOf(copy.file) === proof.fileTextHash ? 100 : 0)
  const ranked = copies.toSorted((a, b) => score(b) - score(a))
  return ranked.find(isOwn) ?? (copies.length > left.length ? ranked[0] : undefined)
}

/** The anchored code in its own file, under the same name or none. */
function inPlace(home: SourceFile, namesake: CodeRange | undefined, proof: Proof): CodeRange | undefined {
  if (namesake && isSame(namesake, proof)) return namesake
  // A later release may cut the same text into other items.
  if (textHashOf(home) === proof.fileTextHash) return excerptAt(home, proof.lines, proof.symbol)
  // Items without a name of their own go by ordinals, which shift.
  const shifted = proof.names ? matchesIn(home, proof) : []
  return shifted.length > proof.twins.filter((twin) => twin === "#").length ? shifted[0] : undefined
}

const search = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  proof: Proof,
): Effect.fn.Return<AnchorState, SoleraError> {
  const home = yield* snapshot.open(proof.path)
  const namesake = home && namesakeIn(home, proof)
  const stayed = home && inPlace(home, namesake, proof)
  if (stayed) return arrival(stayed, proof)
  // Code that was edited in place has changed, even if a copy of its old text stands elsewhere.
  if (namesake) return edited(namesake, proof)

  const leads = home ? proof.probes : [...proof.probes, ...proof.neighbours]
  const heirs = (yield* filesWith(snapshot, leads, proof.path)).filter(({ path }) => !proof.twins.includes(path))
  const places = home && proof.symbol !== undefined ? [home, ...heirs] : heirs
  const copies = places.flatMap((file) => matchesIn(file, proof).find((one) => mayBe(one, proof)) ?? [])
  if (copies.length > 0) {
    const moved = likeliest(copies, yield* deserted(snapshot, proof, home), proof)
    return moved ? arrival(moved, proof) : { is: "gone" }
  }
  const [heir, rival] = home ? [] : heirs
  const now = heir && !rival ? namesakeIn(heir, proof) : undefined
  return now ? edited(now, proof) : { is: "gone" }
})

const findings = derivation("anchors", () => new Map<string, AnchorState>())

/** Follows an anchor through moves and renames. The answer is kept until a file changes. */
export const follow = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  proof: Proof,
): Effect.fn.Return<AnchorState, SoleraError> {
  // A partial index may find tomorrow what it misses today, with no change to the files.
  const known = snapshot.warnings.length === 0 ? snapshot.derive(findings) : new Map<string, AnchorState>()
  const key = JSON.stringify(proof)
  const finding = known.get(key) ?? (yield* search(snapshot, proof))
  known.set(key, finding)
  return finding
})
