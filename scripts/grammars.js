/** The tree-sitter grammars that ship, with the holders of their MIT licences. The package of their builds omits these credits. */
export const GRAMMARS = {
  bash: ["2017 Max Brunsfeld"],
  c: ["2014 Max Brunsfeld"],
  c_sharp: ["2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors."],
  cpp: ["2014 Max Brunsfeld"],
  dart: ["2020-2022 UserNobody14 and others"],
  elixir: ["2018-2021 Max Brunsfeld"],
  go: ["2014 Max Brunsfeld"],
  hcl: [],
  java: ["2017 Ayman Nadeem"],
  kotlin: ["2018-2021 Max Brunsfeld", "2021 fwcd"],
  lua: ["2021 Munif Tanjim"],
  php: ["2017 Josh Vera, GitHub", "2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White"],
  python: ["2016 Max Brunsfeld"],
  ruby: ["2016 Rob Rix"],
  rust: ["2017 Maxim Sokolov"],
  scala: ["2018 Max Brunsfeld and GitHub"],
  swift: ["2021 alex-pinkus"],
}

/** Those that are under the Apache licence, wholly or in part. */
export const APACHE_GRAMMARS = {
  elixir: "Copyright 2021 The Elixir Team",
  hcl: "By the authors of tree-sitter-grammars/tree-sitter-hcl",
}
