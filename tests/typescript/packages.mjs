/** Those of tests/packages that ship their sources, in src/. */
export const typeScriptPackages = [
  "zod",
  "rxjs",
  "@tanstack/query-core",
  "immer",
  "mobx",
  "redux",
  "mongodb",
  "puppeteer-core",
];
