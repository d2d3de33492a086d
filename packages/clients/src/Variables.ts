/** A client gives its hooks all of the environment. Its server must get these too, or the two would differ in their data. */
export const OWN_VARIABLES: ReadonlyArray<string> = [
  "SOLERA_DATABASE_URL",
  "SOLERA_REPOSITORY",
  "SOLERA_EMBEDDINGS_URL",
  "SOLERA_EMBEDDINGS_MODEL",
  "SOLERA_EMBEDDINGS_KEY",
  "SOLERA_MODEL",
  "SOLERA_VECTOR_CODEC",
  "SOLERA_OTLP_URL",
  "SOLERA_OTLP_HEADERS",
  "SOLERA_NODE",
  "SOLERA_SOCKETS",
]

/** They say where the user's settings, notes, models, packages and git ignore files are, and how to reach PostgreSQL. */
export const SHARED_VARIABLES: ReadonlyArray<string> = [
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "XDG_CACHE_HOME",
  "GIT_CONFIG_GLOBAL",
  "VIRTUAL_ENV",
  "CONDA_PREFIX",
  "GOMODCACHE",
  "GOPATH",
  "CARGO_HOME",
  "PGSSLMODE",
  "PGSSLROOTCERT",
  "PGSSLCERT",
  "PGSSLKEY",
]

/** How Gemini CLI's settings name a variable that may be unset. */
export const reference = (name: string): string => `\${${name}:-}`
