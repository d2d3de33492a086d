// Written by training/fit.ts, from 259 tasks and 165 searches.
export const FITTED_MEANING = {
  retrieve: {
    meaning: 1.55,
    itemMeaning: 2.11,
  },
  rerank: {
    meaning: 1.66,
    itemMeaning: 2.47,
  },
  item: {
    itemMeaning: 0.73,
  },
}
