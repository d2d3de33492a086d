/** The bundler puts a hash of all its scripts here. Source that is run as it is has none, since it may be edited. */
export const BUILD: string | undefined = undefined
