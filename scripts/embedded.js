// Code that reaches the bundle inside another package, which does not pass its licence on.
import { APACHE_GRAMMARS, GRAMMARS } from "./grammars.js"

/** The libraries that LadybugDB builds in, from its folder third_party: each one's licence, and then its holders. */
const IN_LADYBUG = {
  ALP: ["MIT", "2023 CWI, Azim Afroozeh, Leonardo Xavier Kuffo Rivero"],
  ANTLR: ["BSD-3-Clause", "2012-2017 The ANTLR Project", "2020-2021 Alejandro de Haro"],
  Brotli: ["MIT", "2009, 2010, 2013-2016 the Brotli Authors"],
  "cpp-httplib": ["MIT", "2023 Yuji Hirose"],
  cppjieba: ["MIT", "2013 its authors"],
  CRoaring: ["MIT", "2016-2022 The CRoaring authors"],
  fast_float: ["MIT", "The fast_float authors"],
  FastPFor: ["Apache-2.0", "its authors"],
  "FastPFor's parts from DuckDB": ["MIT", "2018-2023 Stichting DuckDB Foundation"],
  glob: ["MIT", "2019 Pranav"],
  LZ4: ["BSD-2-Clause", "2011-2020 Yann Collet"],
  "Mbed TLS": ["Apache-2.0", "The Mbed TLS Contributors"],
  miniz: ["MIT", "2013-2014 RAD Game Tools and Valve Software", "2010-2014 Rich Geldreich and Tenacious Software LLC"],
  Parquet: ["Apache-2.0", "The Apache Software Foundation"],
  RE2: ["BSD-3-Clause", "2009 The RE2 Authors"],
  SimSIMD: ["Apache-2.0", "2023 its authors"],
  Snappy: ["BSD-3-Clause", "2011 Google Inc."],
  Thrift: ["Apache-2.0", "The Apache Software Foundation"],
  utf8proc: [
    "MIT",
    "2014-2021 Steven G. Johnson, Jiahao Chen, Tony Kelman, Jonas Fonseca, and other contributors",
    "2009, 2013 Public Software Group e. V., Berlin, Germany",
  ],
  "utf8proc's data": ["Unicode-DFS-2015", "1991-2007 Unicode, Inc."],
  yyjson: ["MIT", "2020 YaoYuan"],
  Zstandard: ["BSD-3-Clause", "2016-present Facebook, Inc."],
}

const part = (name, licence, holders) => ({ name, licence, credits: holders.map((it) => `Copyright (c) ${it}`) })

export const EMBEDDED = [
  part("typescript, as part of ts-morph", "Apache-2.0", ["Microsoft Corporation"]),
  part("onnxruntime, as part of onnxruntime-web", "MIT", ["Microsoft Corporation"]),
  ...Object.entries(IN_LADYBUG).map(([name, [licence, ...holders]]) =>
    part(`${name}, as part of LadybugDB`, licence, holders),
  ),
  ...Object.entries(APACHE_GRAMMARS).map(([name, credit]) => ({
    name: `tree-sitter-${name}`,
    licence: "Apache-2.0",
    credits: [credit],
  })),
  ...Object.entries(GRAMMARS)
    .filter(([, holders]) => holders.length > 0)
    .map(([name, holders]) => part(`tree-sitter-${name}`, "MIT", holders)),
]
