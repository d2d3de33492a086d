import { expect, test } from "vitest"
import { intentOf } from "../../src/ranking/requests/intent.ts"

const WORDINGS = {
  review: [
    "add tests for my changes",
    "review my changes",
    "Can you review my changes before I push?",
    "please do a code review",
    "Review this",
    "take a look at the diff and tell me if anything is off",
    "look over my uncommitted work",
    "check my changes for security problems",
    "any bugs in these changes?",
    "what did I change?",
    "what's changed since main",
    "Did I break anything?",
    "summarise the last 3 commits",
    "review this PR",
    "does my diff look ok?",
    "write a commit message for these changes",
    "go over what I just did",
    "review my changes to the failing test",
    "review the uncommitted code",
    "I changed a few things, can you review them?",
    "what could my changes break?",
    "I'm done. Mind giving my edits a once-over?",
  ],
  map: [
    "I'm new to this repository. Give me an overview of the architecture and main modules",
    "How is this project organised?",
    "what does this repo do?",
    "walk me through the codebase",
    "Explain the architecture",
    "what are the main components and how do they fit together?",
    "I just joined the team, where should I start reading?",
    "give me a high-level tour",
    "help me understand this codebase",
    "project structure",
    "Help me get my bearings in this repo",
    "How does this codebase work?",
    "what's the big picture here",
    "which files matter most in this repo?",
  ],
  failure: [
    "fix the failing test",
    "the tests are failing, fix them",
    "make the tests pass",
    "why is the test red?",
    "fix it",
    "still failing",
    "the last test run failed, find the cause",
    "Fix the test failure",
    "get the suite green again",
    "tests don't pass",
    "the build is broken",
    "debug the failing unit tests",
    "one of the specs just broke",
  ],
  talk: [
    "run the tests",
    "what's the status?",
    "push and open a PR against next",
    "please continue, you were in the middle of something",
    "Continue where I left off yesterday",
    "looks good, commit it and open a pull request",
    "what do you think we should do next?",
    "commit it",
    "commit",
    "thanks!",
    "yes please",
    "ok go ahead",
    "LGTM, ship it",
    "push that to main",
    "let's pick up where we left off",
    "undo that",
    "try again",
    "where were we?",
    "keep going",
    "Perfect, thank you. That's all for today.",
    "go with the second option",
    "hmm, not sure about that",
    "git commit and push",
    "commit this with a good message",
    "are you still there?",
  ],
  ordinary: [
    "run the tests in parallel by default",
    "what is the status code for a redirect?",
    "mergePath drops a slash",
    "check the diff algorithm for off-by-one errors",
    "add a review step to checkout",
    "reviews are shown twice",
    "retry on error",
    "why does it retry on error?",
    "open",
    "get",
    "GET fails",
    "check for changes in watched files",
    "where are errors handled in this repo?",
    "commit fails when the transaction is nested",
    "transaction commit",
    "I'm new to this repo, fix the crash in the parser",
    "change the layout of the app",
    "merge the options",
    "cannot resume a download",
    "how do I send a file?",
    "it does not close",
    "I get an error when I open a file",
    "add a test that fails when the cart is empty",
    "the build fails when the config has a trailing comma",
    "show the changes in the history view",
    "review the session handling",
    "pull request template is out of date",
    "the overview page shows the wrong total",
    "修复登录问题",
  ],
}

test.each(Object.entries(WORDINGS))("these wordings are %s", (kind, tasks) => {
  const read = (task) => {
    const intent = intentOf(task)
    // With other words beside it, such a phrase counts only if they name a folder, or a run has failed.
    return intent === undefined || intent.isPlain === false ? "ordinary" : intent.kind
  }
  expect(tasks.filter((task) => read(task) !== kind).map((task) => [task, intentOf(task)])).toEqual([])
})

test.each([
  ["review my changes", "work"],
  ["review this branch", "branch"],
  ["review my staged changes", { from: "HEAD", to: "" }],
  ["review the last commit", { from: "HEAD^", to: "HEAD" }],
  ["review the last two commits", { from: "HEAD~2", to: "HEAD" }],
  ["review commit 28a9c128", { from: "28a9c128^", to: "28a9c128" }],
  ["review my changes since v1.2.", { from: "v1.2", fromMergeBase: true }],
  ["review main...topic", { from: "main", to: "topic", fromMergeBase: true }],
])("%s has its scope", (task, scope) => {
  expect(intentOf(task).scope).toEqual(scope)
})

test("a report that ends in a suggested patch is an ordinary task", () => {
  const patch = "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-one\n+two\n"
  expect(intentOf(`Is this right?\n${patch}`).kind).toBe("patch")
  expect(intentOf(`${"The total is wrong when a line is removed. ".repeat(12)}\n${patch}`)).toBeUndefined()
})
