import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["crates/grid-kit-judge/harness/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  { files: [".ci/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["crates/grid-kit-study/player/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // They run in Node, and hand functions to the browser.
    files: ["crates/grid-kit-study/tests/browser/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
