// Run from the top of the checkout, so that it covers the page as well as the tests.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["assets/web/*.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand functions to pages.
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
