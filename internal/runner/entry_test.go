package runner_test

import (
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/runner"
)

func TestEntriesThatAreRefused(t *testing.T) {
	for want, entries := range map[string]string{
		"could run anything": "python,python3.13 -m,python -c pass,python3 -,node,node -e 1,bash,sh -c,npx,npx -y,npx node,uv,uv run,uv run python," +
			"uv run -- bash,poetry run,npm,npm run,npm exec,pnpm,pnpm dlx,pnpm dlx x,yarn node,bun run,bunx,uvx,go,go run,cargo,dotnet,bundle exec," +
			"env,sudo make,xargs,timeout 5,eval,docker,docker run x,zsh,source,.venv/bin/python,PYTHON.exe,pip," +
			"docker compose,nix-shell,hyperfine,npx concurrently,cmake,cmake -E,cmake -E env,cmake --build,bazel,bazel run,bazelisk run,gcc -Wall," +
			"lerna exec,myco eval,opam exec --,python -m timeit,python -m coverage run,python manage.py shell,cargo watch,java -cp lib",
		"shell syntax":        "done,for x",
		"rocheck judges":      "rm,git,git commit,curl,sed -i,cp,find,uv run rm,/bin/rm,aws s3 ls",
		"what an agent may":   "rocheck,rocheck check,./rocheck,npx rocheck,claude",
		"it would publish":    "npm publish,cargo publish,mvn deploy",
		"a * can only":        "*,go*,npm *,npm run *,go t*,npx t*,make *,npm run a*b,go test *,./scripts/*",
		"no quotes or other":  "npm test && ls,go test | tail,make 'a b',~/bin/x",
		"not with a variable": "CI=1 npm test",
	} {
		for entry := range strings.SplitSeq(entries, ",") {
			if _, err := runner.Entry(entry); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", entry, err, want)
			}
		}
	}
}

func TestEntriesOfOtherPrograms(t *testing.T) {
	for _, entry := range []string{
		"docker compose build", "docker build", "pre-commit run", "npx eslint", "cmake --build build", "cmake -S . -B build", "ctest",
		"bazel test", "bazel run //tools:gen", "make shell", "pnpm console", "npm run eval", "python -m coverage run -m pytest",
	} {
		if _, err := runner.Entry(entry); err != nil {
			t.Errorf("%s: %v", entry, err)
		}
	}
}

func TestSuggestion(t *testing.T) {
	for command, want := range map[string]string{
		"go test ./... -v":               "go test",
		"go run ./cmd/gen x":             "go run ./cmd/gen",
		"npm -s t -- x":                  "npm run test",
		"pnpm lint --fix":                "pnpm run lint",
		"uv run -q pytest -x":            "uv run pytest",
		"python3 -m pytest tests":        "python3 -m pytest",
		"python3 manage.py test":         "python3 manage.py test",
		"npx @biomejs/biome check .":     "npx @biomejs/biome check",
		"make -j4 test":                  "make test",
		"make":                           "make",
		"node --check a.js":              "node --check",
		"bundle exec rake spec":          "bundle exec rake spec",
		"golangci-lint run ./...":        "golangci-lint run",
		"./scripts/test --fast":          "./scripts/test",
		"yarn workspace web test --fast": "yarn workspace web test",
	} {
		job, err := runner.Entry(command)
		if err != nil {
			t.Errorf("%s: %v", command, err)
		} else if got := runner.Suggest(job); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
