/** The body of a revision that was lost with a damaged file. It keeps the numbers of the later ones as they were. */
export const LOST_REVISION = '{"lost":true}'
