// What `npm run lint` asks of the JavaScript. Prettier sees to its layout.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
