import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/", "build/", "site/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
  ...Object.entries({ lib: "components|board|pages|static-site", "{components,board}": "pages|static-site" }).map(
    ([folder, above]) => ({
      files: [`**/static/js/${folder}/**`],
      rules: { "no-restricted-imports": ["error", { patterns: [{ regex: `/(${above})/` }] }] },
    }),
  ),
  { files: ["**/service_worker/*.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["scripts/**/*.js", "tests/**/*.js"], languageOptions: { globals: globals.node } },
];
