// Its paths are from the top of the repository.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.nodeBuiltin } },
  {
    files: ["tests/typescript/page.js", "tests/samples/site/*.mjs"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["samples/**/*.ts"], extends: [typescript.configs.strict] },
  {
    files: ["docs/**/*.ts", "modules/**/*.ts", "samples/site/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
);
