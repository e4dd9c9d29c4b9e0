import js from "@eslint/js";
import globals from "globals";

// The syntax of 2021 is the newest that Safari 15.4 has in full.
export default [js.configs.recommended, { languageOptions: { ecmaVersion: 2021, globals: globals.browser } }];
