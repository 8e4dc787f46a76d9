// It borrows the npm package's ESLint.
const { configs } = require("../../clients/typescript/node_modules/@eslint/js");

module.exports = [
  { ignores: ["**/*.cjs"] },
  configs.recommended,
  // tsc knows the browser's globals, and finds those that are misspelt.
  { ignores: ["**/tests/*"], rules: { "no-undef": "off" } },
  { languageOptions: { globals: { process: "readonly", fetch: "readonly", URL: "readonly" } } },
];
