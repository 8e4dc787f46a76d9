// Lints the games, and the JavaScript inside the server. It borrows the page's ESLint.
const { configs } = require("../../web/node_modules/@eslint/js");

module.exports = [
  { ignores: ["**/*.cjs"] },
  configs.recommended,
  { languageOptions: { globals: { Refusal: "readonly", console: "readonly" } } },
  // The page that `tidelog new --typescript` writes. tsc checks its globals.
  { files: ["**/public/*.js"], rules: { "no-undef": "off" } },
];
