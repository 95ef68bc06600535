// The part of a coding agent that decides which commands run unasked.
// Each line of its input stands for a command that the model proposes.
import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";

interface Verdict {
  decision: "allow" | "ask";
  findings: { code: string; message: string }[];
}

const shell = "bash";
const rocheck = spawn("rocheck", ["check", "--batch"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: rocheck.stdout })[Symbol.asyncIterator]();

// Answers come in the order of the requests, so calls may overlap.
async function check(command: string): Promise<Verdict> {
  rocheck.stdin.write(JSON.stringify({ command, shell }) + "\n");
  const answer = await answers.next();
  if (answer.done) throw new Error("rocheck has stopped");
  return JSON.parse(answer.value) as Verdict;
}

for await (const command of createInterface({ input: process.stdin })) {
  const verdict = await check(command);
  if (verdict.decision === "allow") {
    // The verdict holds for this shell, folder and environment.
    spawnSync(shell, ["-c", command], { stdio: ["ignore", "inherit", "inherit"] });
  } else {
    console.log("ask:", verdict.findings[0]?.message); // a real agent prompts here
  }
}
rocheck.stdin.end();
