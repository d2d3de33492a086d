import type { Output } from "@solera/server/api"
import { Fragment, type JSX } from "preact"
import { percent } from "../format.ts"
import { Meter } from "../parts/Marks.tsx"
import { signalsOf } from "./signals.ts"

export type Item = Output<"GET /reply">["items"][number]

const MOST_WORDS = 12

const OUTCOMES: Partial<Record<Item["state"], string>> = {
  NEW: "The agent did not hold it, so it was sent.",
  CHANGED: "The agent held it, and it has changed since.",
  PINNED: "It is pinned, so every task gets it.",
  OMIT_UNCHANGED: "The agent holds it and it is still true, so it was not sent again.",
}

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`

function Words({ words }: { words: ReadonlyArray<string> }): JSX.Element {
  const shown = words.slice(0, MOST_WORDS)
  const more = words.length - shown.length
  return (
    <>
      It has the {words.length === 1 ? "word" : "words"}{" "}
      {shown.map((word, at) => (
        <Fragment key={word}>
          {at === 0 ? "" : at === words.length - 1 ? " and " : ", "}
          <mark>{word}</mark>
        </Fragment>
      ))}
      {more > 0 && ` and ${more} more`} from the request.{" "}
    </>
  )
}

/** Why an item is in a pack, in sentences, with the signals behind its score in a fold. */
export function Why({ item: { state, reason, matched, signals } }: { item: Item }): JSX.Element {
  // A reason is its cause, if it has one, and then what came of it.
  const parts = reason.split("; ")
  const outcome = parts.pop() ?? ""
  const cause = parts.join("; ")
  const isMatch = cause.startsWith("matches the")
  const words = matched?.words ?? []
  const counted = signalsOf(signals)
  return (
    <>
      <p class="sentence">
        {cause !== "" && !isMatch && <>Why it is here: {cause}. </>}
        {words.length > 0 && <Words words={words} />}
        {isMatch && counted[0] && `What counts most: ${counted[0].meaning.replace(/^./, (it) => it.toLowerCase())}. `}
        {OUTCOMES[state] ?? (state === "RESTORE_AVAILABLE" ? `It was only offered: ${outcome}.` : sentence(outcome))}
      </p>
      {counted.length > 1 && (
        <details class="signals">
          <summary>The {counted.length} signals behind its score</summary>
          <table>
            <tbody>
              {counted.map(({ name, meaning, share }) => (
                <tr key={name}>
                  <td class="right figure">{percent(share)}</td>
                  <td>
                    <Meter shares={[["amber", share / (counted[0]?.share ?? 1)]]} />
                  </td>
                  <td>{meaning}</td>
                  <td class="right wide-only">
                    <code>{name}</code>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
    </>
  )
}
