/** What each ranking signal stands for. */
const MEANINGS: Readonly<Record<string, string>> = {
  title: "The file has words of the task's first line",
  words: "It has words of the task",
  bestItem: "One part of the file matches the task well",
  secondItem: "A second part of the file matches too",
  symbol: "The name of a declaration or heading has words of the task",
  definition: "It declares a name that the task uses",
  member: "It declares a member that the task names with its owner",
  fileName: "The task has words of the file's name",
  folder: "The task has words of the file's folders",
  mention: "A path, stack frame or module in the task leads to the file",
  named: "The task's first line names the file",
  frame: "A stack frame or a line number in the task points here",
  hint: "The request names it as a hint",
  phrase: "Neighbouring words of the first line are neighbours here too",
  wording: "Neighbouring words of the task are neighbours here too",
  quote: "It has a string or an error message that the task quotes",
  coverage: "It has much of the task's first line",
  textCoverage: "It has much of the task, counting its name and path",
  rareWords: "It has words of the task that other good matches lack",
  distinctive: "It has words of the task that are rare in its file",
  standout: "Few other parts of its file match as well",
  neighbour: "It lies near the parts that match best",
  opening: "It has the declaration's signature",
  similarCommits: "Commits that read like the task changed the file",
  ownCommits: "The file's own commits read like the task",
  changedWithTest: "Past commits changed it with the tests that match best",
  changedWithLead: "Past commits changed it with one of the best files",
  recent: "The latest commits changed the file",
  uncommitted: "The file has uncommitted changes",
  churn: "Few commits change the file",
  callee: "Code that matches well calls it",
  caller: "It uses code that matches well",
  sibling: "It shares a folder with one of the best files",
  test: "A test that matches well is about it",
  doc: "A document that matches well names it",
  docs: "The task is about documents, and this is one",
  wanted: "The task asks for this kind of file",
  signature: "The best item uses it",
  user: "It uses the best item",
  nearestTest: "It is the nearest test of the best item",
  changed: "The diff changes it",
  failure: "The failed run leads here",
  exact: "It has the exact text",
  meaning: "The file's path and names are close to the task in meaning",
  itemMeaning: "Its text is close to the task in meaning",
  graph: "It is one step from a hit in the code graph",
}

export interface Signal {
  readonly name: string
  readonly meaning: string
  readonly share: number
}

/** Those that count, the strongest first. One that a later release adds stands under its name. */
export const signalsOf = (shares: Readonly<Record<string, number>> = {}): ReadonlyArray<Signal> =>
  Object.entries(shares)
    .filter(([, share]) => share >= 0.005)
    .sort(([, a], [, b]) => b - a)
    .map(([name, share]) => ({ name, share, meaning: Object.hasOwn(MEANINGS, name) ? `${MEANINGS[name]}` : name }))
