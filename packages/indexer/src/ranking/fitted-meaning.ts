// Written by training/fit.ts, from 259 tasks and 165 searches.
export const FITTED_MEANING = {
  retrieve: {
    meaning: 1.79,
    itemMeaning: 2.72,
  },
  rerank: {
    meaning: 1.95,
    itemMeaning: 2.81,
  },
  item: {
    itemMeaning: 0.7,
  },
}
