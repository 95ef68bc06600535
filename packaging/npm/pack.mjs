// Packs the binaries that GoReleaser has built in dist as npm packages, in dist/npm: one
// for each platform, and one that starts whichever of those npm has installed.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

/** @typedef {{type: string, path: string, goos: string, goarch: string, extra: {Binary: string}}} Artifact */

/** @type {Artifact[]} */
const artifacts = JSON.parse(readFileSync("dist/artifacts.json", "utf8"));
/** @type {{version: string}} */
const { version } = JSON.parse(readFileSync("dist/metadata.json", "utf8"));
const binaries = artifacts.filter(({ type }) => type === "Binary");
const description = "Linter for the shell commands of coding agents";

/** @type {Record<string, string>} */
const nodeNames = { windows: "win32", amd64: "x64" };
/** @param {Artifact} binary */
const platformOf = ({ goos, goarch }) => `${nodeNames[goos] ?? goos}-${nodeNames[goarch] ?? goarch}`;

/**
 * Makes the folder of a package, and returns it.
 * @param {string} name
 * @param {object} fields further ones of its package.json
 * @param {string[]} files to copy into it
 */
function stage(name, fields, files) {
  const dir = resolve("dist/npm/staged", name);
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "package.json"), JSON.stringify({ name, version, description, license: "MIT", ...fields }, null, 2) + "\n");
  for (const file of ["LICENSE", ...files]) copyFileSync(file, join(dir, basename(file)));
  return dir;
}

const platforms = [...new Set(binaries.map(platformOf))].sort();
const platformDirs = platforms.map((platform) => {
  const [os, cpu] = platform.split("-");
  const files = binaries.filter((binary) => platformOf(binary) === platform).map(({ path }) => path);
  return stage(`@rocheck/${platform}`, { description: `${description}: the binaries for ${platform}`, os: [os], cpu: [cpu], preferUnplugged: true }, files);
});

const programs = [...new Set(binaries.map(({ extra }) => extra.Binary))];
const mainDir = stage("rocheck", {
  bin: Object.fromEntries(programs.map((program) => [program, `${program}.mjs`])),
  engines: { node: ">=18" },
  optionalDependencies: Object.fromEntries(platforms.map((platform) => [`@rocheck/${platform}`, version])),
}, ["README.md", "packaging/npm/launch.mjs"]);
for (const program of programs) {
  const script = `#!/usr/bin/env node\nimport { launch } from "./launch.mjs";\n\nlaunch("${program}");\n`;
  writeFileSync(join(mainDir, `${program}.mjs`), script, { mode: 0o755 });
}

execFileSync("npm", ["pack", "--offline", "--loglevel", "error", ...platformDirs, mainDir], { cwd: "dist/npm", stdio: "inherit" });
