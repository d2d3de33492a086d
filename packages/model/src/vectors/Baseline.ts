/**
 * Models differ in the cosine that they give unrelated texts: near 0 for some, and .7 for others. These say nothing in
 * particular, so a query's mean cosine with them is what counts as no likeness.
 */
export const BASELINE: ReadonlyArray<string> = [
  "The function returns an error when its input is empty.",
  "This setting is read from a configuration file.",
  "We decided to keep the old behaviour for now.",
  "The test checks that the result is correct.",
  "A request is sent to the server, which answers it.",
  "Records are written to a table in the database.",
  "The user clicks a button on the page.",
  "The build runs a script and then publishes a package.",
  "This module depends on a third-party library.",
  "Each value is converted to a string first.",
  "Somebody should look into this later.",
  "The program reads a file from disk.",
  "There is a limit on how many items are allowed.",
  "The team agreed on this in a meeting.",
  "The process starts and then waits for work.",
  "A new version changed the interface.",
]
