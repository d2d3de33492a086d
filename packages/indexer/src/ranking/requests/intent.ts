import { wordsIn } from "../../basics/terms.ts"
import { CHORE_WORDS, STOP_WORDS } from "../vocabulary.ts"
import { type FilePatch, readPatches } from "./patch.ts"
import { type Scope, scopeOf } from "./scope.ts"
import { any, CHANGE, subjectsBesides } from "./wording.ts"

/**
 * What a task asks for, where that is not the code that its words match. `subjects` are its other telling words, and
 * with `isPlain` it can mean nothing else.
 */
export type Intent =
  | { readonly kind: "patch"; readonly patches: ReadonlyArray<FilePatch> }
  | { readonly kind: "review"; readonly scope: Scope }
  | { readonly kind: "map"; readonly subjects: ReadonlyArray<string>; readonly isPlain: boolean }
  | { readonly kind: "failure"; readonly isPlain: boolean }
  | { readonly kind: "resume"; readonly isExplicit: boolean }
  | { readonly kind: "talk" }

/** A longer text is a report, which may use any of these phrases in passing. */
const LONGEST_REQUEST = 400

// Each kind is known by a set phrase, or by its cue words in a text that names nothing else.

const INSPECT = `(?:(?:code[ -])?review|(?:double|sanity)[ -]check|check|audit|critique|proofread|inspect|verify|examine|summari[sz]e|describe|explain|show(?: me)?|(?:look|glance|check|read) (?:at|over|through)|go (?:over|through)|walk me through|(?:feedback|thoughts|opinion) on|(?:bugs?|problems?|issues?|mistakes?|wrong|risky|regressions?) (?:in|with)|(?:message|description|tests?|entry) for)`
const WHICH =
  "(?:my|our|the|this|these|those|your|all|of|current|local|latest|last|recent|previous|pending|new|git|code|feature|staged|unstaged|uncommitted|few|two|three|four|five|\\d+)"
const WORK = `(?:changes?|changeset|diff|edits|modifications|work|patch|commits?|branch|pr|pull request|mr|merge request|working (?:tree|copy))`
/** The noun must end its phrase: "check the diff algorithm" is about code. */
const PHRASE_END = String.raw`(?=\s*(?:$|[.,;:!?(#-]|(?:(?:in|on) (?:${WHICH} )+${WORK}|(?:in|on) \S+(?:$|[.?!,])|and|for|before|to|since|against|from|between|with|vs|versus|compared|relative|so|please|i|we|that|made|again|now)\b))`
const REVIEW = any(
  `${INSPECT} (?:${WHICH} )+${WORK}${PHRASE_END}`,
  String.raw`(?:review|audit|summari[sz]e) (?:${WORK}${PHRASE_END}|commit [0-9a-f]{7,40}|HEAD\S*|\S+\.\.\S+|branch \S+)`,
  `${INSPECT} what(?:'s| is)? (?:staged|changed|(?:i|we|you)(?:'ve| have)? (?:just )?(?:did|done|changed|wrote|written|staged))`,
  String.raw`what(?:'s| has| have| did)? (?:(?:i|we|you) )?(?:just )?changed?(?=\s*(?:$|[.?]|since\b|so far|(?:in|on) (?:${WHICH} )+${WORK}))`,
  "did (?:i|we|you) break anything",
  `${INSPECT} (?:${WHICH} )*(?:(?:un)?staged|uncommitted|changed|modified) (?:code|files?)`,
  `giv(?:e|ing) (?:${WHICH} )+${WORK} a (?:\\w+ )?(?:look|review|once.over|read)`,
  `(?:is|are|do|does) (?:${WHICH} )+${WORK} (?:look|ok|okay|safe|ready|correct|good|break)`,
  `^(?:(?:please|can you|could you|do|a|quick|code) )*review(?: (?:this|it|that|my code|please))*(?=[.!?]*$)`,
)
const REVIEW_CUES = [
  any("review\\w*|verify|check|look\\w*|audit|inspect|feedback|break|broke|wrong|safe|affect\\w*|summar\\w+|^what"),
  any("changes|changed|diff|edits|edited|uncommitted|(?:un)?staged|modified|(?:got|done|written) so far"),
]
const besidesReview = subjectsBesides(`
  affect audit branch break broke check diff feedback few inspect local made modified recent safe staged summary uncommitted
  unstaged verify written`)

function asksForReview(text: string): boolean {
  const phrase = REVIEW.exec(text)
  if (phrase) return /^tests? for/i.test(phrase[0]) || !CHANGE.test(text.slice(0, phrase.index))
  return REVIEW_CUES.every((cue) => cue.test(text)) && !CHANGE.test(text) && besidesReview(text).length === 0
}

const REPO = `(?:(?:this|the|our|your|whole|entire) )+(?:repo|repository|code ?base|project|monorepo|library|app|application|source(?: code| tree)?|code)`
const SHAPE = "(?:architecture|structure|layout|organi[sz]ation|overview|tour|map)"
/** These ask about the whole, whatever else the task says. */
const PLAIN_MAP = any(
  `${SHAPE} of ${REPO}${PHRASE_END}`,
  `how (?:is |'s )?${REPO} (?:is )?(?:organi[sz]ed|structured|laid out|architected|put together)`,
  `(?:walk me through|show me around|explain|describe|summari[sz]e|understand|explore|introduce me to|tell me about|onboard me (?:to|on|onto)|familiar with) (?:(?:this|the|our|whole|entire) )+(?:repo|repository|code ?base|project|monorepo)${PHRASE_END}`,
  "what(?:'s| is| does) (?:in )?this (?:repo|repository|code ?base|project|library)(?: do| about| for)?(?= *(?:$|[?.,]|and\\b))",
)
const MAP = any(
  `${SHAPE}|architectural|big picture|bird'?s.eye|lay of the land|high.level|orient\\w*|onboard\\w*|entry ?points?|organi[sz]ed|structured|laid out|fits? together`,
  "(?:main|key|core|major|important|central|top.level) (?:modules|components|parts|packages|files|folders|directories|pieces|abstractions|classes|concepts)",
  "new (?:here|to)|just (?:joined|cloned)|where (?:do|should|would) (?:i|we) (?:start|begin)|(?:show me|my way) around",
  `how (?:does )?${REPO} works?`,
  "(?:files|modules) (?:matter|should i read)",
)
const MAP_CUES = [
  any("how|what|where|explain|describe|understand|learn|speed|bearings|familiar|intro\\w*|guide"),
  any("repo|repository|code ?base|monorepo|this (?:project|app|application|library|system)|overall|everything works?"),
]
const besidesMap = subjectsBesides(`
  abstraction app application architectural architecture around base bearing begin big bird brief briefly central class clone
  component concept core depend dependency design developer directory engineer entire entry entrypoint eye familiar fit folder
  general guide high hire important interact intro introduce introduction join key laid land lay layer layout learn level
  library live main major map matter module monorepo newcomer onboard organization organize orient orientation out overall
  package part picture piece point quick read relate role rough short source speed structure summary system team together top
  tour tree walk whole`)

function asMap(text: string): Intent | undefined {
  if (CHANGE.test(text) || /\b(?:bugs?|broken|wrong|fail\w*|errors?|next)\b/i.test(text)) return undefined
  const subjects = besidesMap(text)
  const isPlain = PLAIN_MAP.test(text) || subjects.length === 0
  const hasPhrase = PLAIN_MAP.test(text) || (MAP.test(text) && /\s|^(?:overview|architecture)/i.test(text))
  return hasPhrase || (isPlain && MAP_CUES.every((cue) => cue.test(text)))
    ? { kind: "map", subjects, isPlain }
    : undefined
}

const CHECKS = "(?:tests?|specs?|suite|build|ci|typecheck|assertions?|pytest|vitest|jest|rspec)"
const FAILURE = any(
  String.raw`(?:failing|failed|broken|red) (?:\S+ ){0,2}${CHECKS}`,
  String.raw`${CHECKS} (?:(?:is|are|was|were|still|now|that|which|just|keeps?|started) )*(?:fail\w*|red|broken|broke|(?:not|don't|doesn't|won't|isn't|aren't) pass\w*)`,
  `(?:make|get) (?:\\S+ ){0,3}${CHECKS} (?:to )?(?:pass\\w*|green)`,
  `^(?:(?:please|now|ok|can you),? )*(?:fix|debug|repair) (?:it|that|this|them|(?:the|that|those|these|my) (?:${CHECKS}|failures?|errors?))(?=[.!?]*$| please)`,
  "why (?:did|does|is) (?:it|that|this) (?:still )?fail\\w*(?=[.!?]*$)",
)
const FAILURE_CUES = [
  any("fail(?:s|ed|ing|ures?)|pass"),
  any("tests?|still|make it|^(?:it|that|this) (?:just )?failed"),
]
const besidesFailure = subjectsBesides(`
  assertion broke build cargo cause ci debug failure figure green jest keep made npm out pass pnpm pytest ran red repair
  resolve root rspec spec suite test typecheck unit vitest yarn`)

function asFailure(text: string): Intent | undefined {
  if (/^(?:add|write|create)\b/i.test(text)) return undefined
  const isPlain = besidesFailure(text).length === 0
  return FAILURE.test(text) || (isPlain && FAILURE_CUES.every((cue) => cue.test(text)))
    ? { kind: "failure", isPlain }
    : undefined
}

/** Steps of the conversation and of git, whose words would match code. */
const TALK_PHRASES = new RegExp(
  any(
    "(?:pull|merge) request|(?:left|leave) off|pick (?:\\w+ )?up|(?:carry|go|move|moving) on|keep (?:going|at it)|never ?mind|hold on|hang on",
    "(?:looks?|sounds?|seems?) (?:good|great|fine|right)|makes? sense|got it|(?:good|nice|great) (?:job|work|morning|night|catch|idea)|wrap (?:\\w+ )?up|take a break|call it a day",
    "(?:commit|push|ship|merge|rebase|squash|amend|stash|stage|deploy|release|revert|undo|save) (?:it|that|this|them|everything|(?:(?:the|my|these|those|your|all|last) )+(?:changes?|work|branch|commits?|edits?))",
    "(?:re-?)?run (?:(?:all|the|unit) )*(?:tests?|linter|lint|build|typecheck)(?= *(?:$|[.,!?]|and\\b|again\\b|please\\b))|what(?:'s| is) (?:the|our|your) (?:status|progress)(?=[.?]*$)|in the middle of|push and|(?:open|raise|create) an? pr (?:against|to|into) \\S+",
    "(?:to|into|onto|on|from) (?:main|master|origin|github|the remote)|(?:create|make|start|open|raise) an? (?:new )?(?:branch|pr|commit)|commit and push|git (?:commit|push|pull|add|status)|(?:commit|good|short|clear|descriptive|sensible) message|(?:with|do|use|take|pick) (?:the (?:first|second|third|last) (?:option|one|approach)|option \\w)|(?:last|next) (?:time|session|step)s?|where were we|force.push|(?:when|once|if) ci (?:passes|is green)",
  ).source,
  "gi",
)
const besidesChat = subjectsBesides(`
  agree alright appreciate asked awesome briefly brilliant cheers create doing earlier exactly excellent going goodbye guess hey hmm
  idea joke keep lol lovely mean meant morning nah nope nothing oh oops perfect plan pls recap remain rest resume said say
  status suggest suggestion thx told ty wow yup`)
/** Alone these name code about as often as they are talk. */
const AMBIGUOUS = new Set(
  wordsIn(
    "bit cancel close create error fail first get kind mean rest sort last list merge new next open option resume retry run send status write",
  ),
)

function isTalk(text: string): boolean {
  const rest = text.replace(TALK_PHRASES, " ")
  if (/[`(]|\w\.\w/.test(rest) || besidesChat(rest).length > 0) return false
  if (rest !== text) return true
  // "Fix the bug" and "how do I retry?" ask for code without saying which.
  if (CHANGE.test(text) || /^(?:how (?!are)|where|why|when)\b|\b(?:edit|files?|errors?|bugs?)\b/i.test(text))
    return false
  if (/\b(?:we|you|let's|i|me|thanks?)\b|\b(?:it|that|again|next|one|not)[.!?]*$/i.test(text)) return true
  const words = wordsIn(rest).filter((word) => !STOP_WORDS.has(word))
  if (words.length === 0) return /\s|^(?:hi|hello|no)\b/i.test(text)
  return (
    words.some((word) => !CHORE_WORDS.has(word) && !AMBIGUOUS.has(word)) && !words.some((word) => AMBIGUOUS.has(word))
  )
}

/** These ask where the work stands, in the middle of a conversation too. */
const EXPLICIT_RESUME = any(
  "(?:left|leave) off|where (?:were|are) we|where was i|where (?:did )?(?:i|we|you) (?:stop(?:ped)?|get to|got to|was|were)|where things (?:stand|are)",
  "resum(?:e|ing)|catch me up|recap|(?:last|previous|yesterday's) (?:time|session|chat|conversation)|(?:from|did) yesterday",
  "what (?:was i|were we|were you|am i|are we) (?:doing|working on|in the middle of)",
  "(?:open|pending|remaining|unfinished|outstanding) (?:tasks|work|todos|items)|tasks (?:are )?(?:still )?(?:open|left)|what(?:'s| is) (?:still )?(?:left|in progress|open)",
)
/** In the middle of a conversation, these only mean "go on". */
const RESUME = any(
  "continue|carry on|keep going|pick (?:\\w+ )?(?:back )?up|back to work|what(?:'s| is) next|(?:do|work on) next|what(?:'s| is) (?:the|our) (?:status|progress)",
)
const besidesResume = subjectsBesides(`
  catch chat conversation doing earlier going hey left list middle morning pick pls progress session stand status task told`)

function asResume(text: string): Intent | undefined {
  const isExplicit = EXPLICIT_RESUME.test(text)
  if (!isExplicit && !RESUME.test(text)) return undefined
  const rest = text.replace(new RegExp(`${EXPLICIT_RESUME.source}|${RESUME.source}`, "gi"), " ")
  // "Fix resume" and "does it continue?" are about code.
  const isAboutCode =
    CHANGE.test(rest) || /[`(]|\b(?:how|why|does|doesn't|cannot|can't|fails?|bugs?|errors?|files?|tests?)\b/i.test(rest)
  return isAboutCode || besidesResume(rest).length > 0 ? undefined : { kind: "resume", isExplicit }
}

/** Undefined for an ordinary task. Only English wording is recognised. */
export function intentOf(task: string): Intent | undefined {
  if (/^\+\+\+ /m.test(task)) {
    const { patches, prose } = readPatches(task)
    const isShown = /^(?:commit|From) [0-9a-f]{40}\b/.test(prose)
    if (patches.length > 0 && (prose.length <= LONGEST_REQUEST || isShown || /^.*\breview\b/i.test(prose)))
      return { kind: "patch", patches }
  }
  if (task.length > LONGEST_REQUEST) return undefined
  const text = task.trim().replace(/\s+/g, " ").replaceAll("’", "'")
  if (asksForReview(text)) return { kind: "review", scope: scopeOf(text) }
  return asFailure(text) ?? asResume(text) ?? asMap(text) ?? (isTalk(text) ? { kind: "talk" } : undefined)
}
