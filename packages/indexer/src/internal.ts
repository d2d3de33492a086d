// Shared by Solera's own packages. Not for use elsewhere: any release may change it.

export { checkoutAt } from "./git/checkout.ts"
export { Git } from "./git/Git.ts"
export { layerGit, layerGitIsomorphic } from "./git/layers.ts"
export { layerGraph } from "./graph/service/layer.ts"
export { layerWorktrees } from "./host/worktrees.ts"
export { layerRanker } from "./ranking/ranker.ts"
export { wordsInCommon } from "./ranking/requests/shared.ts"
export { layerFinder } from "./search/finder.ts"
export { locate, type Place, relocate } from "./tree/place.ts"
export { keepFurther } from "./workspace/keeping.ts"
export { layerWorkspaces } from "./workspace/layer.ts"
export { realFolders } from "./workspace/settings.ts"
