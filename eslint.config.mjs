import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", ".deps/", "tests/cases/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-useless-return": "error",
      "prefer-const": "error",
    },
  },
  { ignores: ["src/helpers/**/*.js"], languageOptions: { globals: globals.node } },
  {
    // The helpers are ES5 scripts that share one scope and call each other as `$name`, so
    // undefined names are left to the type check, which sees all the files at once.
    files: ["src/helpers/**/*.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_", caughtErrors: "none" }],
    },
  },
  {
    files: ["src/node/legacy/loader.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: globals.browser },
  },
  {
    files: ["tests/support/phantom.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "commonjs", globals: globals.browser },
  },
  { files: ["grammar/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["src/cli/pages/*.js", "src/playground/**/*.js", "examples/**"], languageOptions: { globals: globals.browser } },
];
