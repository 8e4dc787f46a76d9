// Writes the repository's own package.json, which points here. npm installs from a git URL only
// what is at the root: it parses `#main::path:FOLDER`, and then looks at the root all the same.
import { readFileSync, writeFileSync } from "node:fs";

const FOLDER = "clients/typescript";
const own = JSON.parse(readFileSync("package.json", "utf8"));
const { name, version, description, engines, dependencies } = own;
const { peerDependencies, peerDependenciesMeta } = own;
const root = {
  "//": `Written by ${FOLDER}/compile.sh, so that npm can install from a git URL.`,
  ...{ name, version, description, engines, dependencies, peerDependencies, peerDependenciesMeta },
  exports: JSON.parse(JSON.stringify(own.exports).replaceAll(':"./', `:"./${FOLDER}/`)),
  files: ["package.json", "README.md", ...own.files].map((file) => `${FOLDER}/${file}`),
};
writeFileSync("../../package.json", `${JSON.stringify(root, null, 2)}\n`);
