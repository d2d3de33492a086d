packages: [packages/*, apps/*]
catalog:
  effect: 4.2.1
  "@effect/platform-node": 4.2.1
  "@effect/sql-pg": 4.2.1
  "@effect/sql-sqlite-node": 4.2.1
  "@modelcontextprotocol/sdk": 1.32.3
  "@modelcontextprotocol/server": 2.6.0
  gpt-tokenizer: 4.1.2
  ignore: 7.0.18
  jsonc-parser: 3.3.1
  yaml: 2.9.1
allowBuilds: { esbuild: false, protobufjs: false }
# An optional peer of 17 MB that nothing here loads.
overrides: { "@effect/platform-node>redis": "-" }
