import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["internal/desk/**", "cmd/rocheck-desk/**"], languageOptions: { globals: globals.browser } },
  { files: ["internal/host/**"], languageOptions: { globals: { settings: "readonly" } } },
];
