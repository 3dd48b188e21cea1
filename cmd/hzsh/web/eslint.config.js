// Its paths are from the top of the repository, where eslint must be run: see .ci/run.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const replay = "runtime/render/internal/page/assets";
const untyped = ["camera", "live", "main", "mesh", "panels", "run", "shaders", "stage", "tree"];

export default defineConfig(
  globalIgnores(untyped.map((name) => `${replay}/${name}.js`)),
  js.configs.recommended,
  {
    files: ["cmd/hzsh/web/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ["cmd/hzsh/web/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: [`${replay}/*.js`],
    languageOptions: { sourceType: "script", globals: globals.browser },
    // These scripts share one scope. The type checker sees them together, and finds the names that none declares.
    rules: { "no-undef": "off" },
  },
);
