"""The part of a coding agent that decides which commands run unasked.

Each line of its input stands for a command that the model proposes.
"""

import json
import subprocess
import sys
from typing import IO, TypedDict

SHELL = "bash"


class Finding(TypedDict):
    code: str
    message: str


class Verdict(TypedDict):
    decision: str
    findings: list[Finding]


def check(requests: IO[str], answers: IO[str], command: str) -> Verdict:
    print(json.dumps({"command": command, "shell": SHELL}), file=requests, flush=True)
    verdict: Verdict = json.loads(answers.readline())  # Raises if rocheck has stopped.
    return verdict


def main() -> None:
    argv = ["rocheck", "check", "--batch"]
    pipe = subprocess.PIPE
    with subprocess.Popen(argv, stdin=pipe, stdout=pipe, encoding="utf-8") as rocheck:
        assert rocheck.stdin and rocheck.stdout
        for line in sys.stdin:
            command = line.removesuffix("\n")
            verdict = check(rocheck.stdin, rocheck.stdout, command)
            if verdict["decision"] == "allow":
                # The verdict holds for this shell, folder and environment.
                run = [SHELL, "-c", command]
                subprocess.run(run, stdin=subprocess.DEVNULL, check=False)
            else:  # A real agent prompts here.
                print("ask:", verdict["findings"][0]["message"], flush=True)


if __name__ == "__main__":
    main()
