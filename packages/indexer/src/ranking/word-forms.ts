import { stem } from "../basics/terms.ts"

/** Words that prose spells out and code shortens, or whose forms no ending explains. */
const FAMILIES = `
  address addr, application app, argument arg, attribute attr, authentication authorization auth, boolean bool,
  buffer buf, callback cb, character char, command cmd, configuration configure config cfg, connection conn,
  context ctx, coordinate coord, conversion convert, database db, declaration declare decl, definition define,
  dependency dep, destination dest, development dev, dimension dim, directory folder dir, element elem,
  environment env, exception exc, expression expr, extension ext, function func fn, identifier id, index idx,
  information info, initialization initialize init, integer int, library lib, maximum max, message msg, minimum min,
  number num, option opt, package pkg, parameter param, position pos, production prod, property prop, reference ref,
  regex regexp, request req, resolution resolve, response res, statement stmt, string str, subscription subscribe,
  synchronous sync, asynchronous async, temporary temp tmp, variable var, child children`

const families = FAMILIES.split(",").map((family) => family.trim().split(" ").map(stem))

/** As these endings look after `stem`. */
const DERIVED = /(?<=...)(?:er|or)$|(?<=....)(?:abl|ibl|al|ment|nes|ness|ity|ly)$/

/**
 * The stems that code may have in place of this one: `scan` for `scanner`, `watcher` for `watch`, `dir` for `directory`.
 * They mean less than the word itself, and so are not folded by `stem`. Some are no words, and find nothing.
 */
export function relatedForms(word: string): Array<string> {
  if (!/^[a-z]{2,}$/.test(word)) return []
  const root = stem(word.replace(/ificat$/, "ify").replace(DERIVED, ""))
  const doer = word.length < 3 ? [] : [`${word}er`, word.endsWith("t") ? `${word}or` : `${word}${word.at(-1)}er`]
  const family = families.find((words) => words.includes(word)) ?? []
  return [...new Set([...family, ...(root === word ? doer : [root])])].filter((form) => form !== word)
}
