export const FITTED_MEANING = {
  task: {
    retrieve: { meaning: 0.5, itemMeaning: 0.4, commitMeaning: 1 },
    rerank: { meaning: 0.5, itemMeaning: 0.4, commitMeaning: 1 },
    item: { itemMeaning: 0.8 },
  },
  search: { retrieve: { meaning: 1.64, itemMeaning: 2.52 }, rerank: { meaning: 1.64, itemMeaning: 2.52 } },
}
