// Starts one of the binaries in this platform's package. The hook that
// `rocheck install` registers names the binary itself, so it does not come through here.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";

/** @param {string} program */
export function launch(program) {
  const args = process.argv.slice(2);
  const platformPackage = `@rocheck/${process.platform}-${process.arch}`;

  /** @param {string} cause */
  const fail = (cause) => {
    process.stderr.write(`${program}: ${cause}\n`);
    process.exitCode = args[0] === "hook" ? 0 : 2; // agents take a hook's other statuses for a block
  };

  let binary;
  try {
    binary = createRequire(import.meta.url).resolve(`${platformPackage}/${program}${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(`the package ${platformPackage}, which has the binary for this platform, is not installed`);
    return;
  }
  const child = spawn(binary, args, { stdio: "inherit" });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("error", (error) => fail(error.message));
  child.on("exit", (status, signal) => {
    process.exitCode = signal ? 128 + constants.signals[signal] : (status ?? 2);
  });
}
