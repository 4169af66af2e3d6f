import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/", "build/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Plotly: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
