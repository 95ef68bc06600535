package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/report"
	"github.com/rocheck/rocheck/internal/text"
)

// keptOfCommand is how much of a command is held in memory. It is well past the
// analyzer's limit, so one that was cut here asks for being too long.
const keptOfCommand = 16 << 10

func checkCommand() command {
	return command{
		name:     "check",
		operands: "['COMMAND']",
		summary:  "Judge a shell command, without running it",
		details: `Prints the verdict. That is allow if rocheck can prove that the command only reads
inside the project. Otherwise it is ask, followed by every reason. Exits 0 for allow
and 1 for ask. Without COMMAND, it reads the command from standard input.

Your policy can let more than reads pass. To see what the agent would be told, use
--as-hook. To see what the command would do, use --effects.`,
		examples: []string{
			"rocheck check 'git log --oneline | head'",
			"rocheck check --json -C src 'sort -o out data.csv'",
			"rocheck check --effects 'cp go.mod /tmp && rm -r docs'",
			"rocheck check --as-hook 'git status'",
			`echo '{"command": "ls"}' | rocheck check --batch`,
		},
		setup: func(flags *pflag.FlagSet) action {
			c := &checker{flags: flags}
			flags.BoolVar(&c.json, "json", false, "print the verdict as one line of JSON")
			flags.BoolVar(&c.batch, "batch", false, `read JSON lines {"command": ...}, and print a JSON verdict for each`)
			flags.BoolVar(&c.effects, "effects", false, "tell what the command would read, write, delete, run and contact")
			flags.BoolVar(&c.asHook, "as-hook", false, "print the outcome: what the installed hook would tell the agent, and why")
			flags.StringVar(&c.host, "host", "", "with --as-hook, use the hook of the agent `NAME`")
			flags.StringVarP(&c.dir, "directory", "C", "", "judge the command as if it started in `DIR`")
			flags.StringVar(&c.shell, "shell", "", "judge it for the shell `NAME`: bash, zsh, sh, dash or pwsh; any other asks (default bash and zsh)")
			c.root = addRootFlag(flags)
			c.judge = addJudgeFlags(flags)
			flags.SetInterspersed(false)
			return c.run
		},
	}
}

type checker struct {
	flags            *pflag.FlagSet
	judge            *judgeFlags
	json, batch      bool
	effects, asHook  bool
	dir, shell, host string
	root             *string
}

func (c *checker) run(ctx context.Context, sys *System, operands []string) error {
	// Flags may follow the command, but those of a command left unquoted are not ours.
	if len(operands) > 1 && (c.flags.Parse(operands[1:]) != nil || c.flags.NArg() > 0) {
		return fmt.Errorf("the command must be one argument, so put it in quotes: rocheck check %s",
			text.ShellQuote(strings.Join(operands, " ")))
	}
	switch {
	case c.batch && len(operands) > 0:
		return errors.New("--batch reads its commands from standard input, and takes no COMMAND")
	case c.batch && c.asHook:
		return errors.New("--as-hook takes one command, and cannot be used with --batch")
	case c.host != "" && !c.asHook:
		return errors.New("--host only has a meaning with --as-hook")
	}
	req := analyzer.Request{Env: sys.Env, Profile: c.judge.profile, Shell: c.shell}
	var err error
	if req.Root, req.Dir, err = locate(*c.root, c.dir); err != nil {
		return err
	}
	if c.batch {
		warnOfTerminal(sys)
		return (&batch{sys: sys, judge: c.judge, base: req, effects: c.effects, rootIsFixed: *c.root != ""}).run(ctx)
	}
	if c.asHook {
		return c.runAsHook(ctx, sys, req, operands)
	}
	rules, err := c.judge.load(sys, req.Root, req.Dir)
	if err != nil {
		return err
	}
	sys.warn("check", rules.Warnings...)
	sys.warn("check", rules.Cuts...)
	if req.Command, err = readCommand(sys, operands); err != nil {
		return err
	}
	var a answer
	if c.effects {
		a.setReport(rules.Analyze(ctx, req))
	} else {
		a.Verdict = rules.Check(ctx, req)
	}
	return c.print(sys, a, a.Allowed(), func(p report.Printer) {
		if c.effects {
			p.Decision(a.Decision.String())
			p.Effects(a.line)
		} else {
			p.Verdict(req.Command, a.Verdict)
		}
		if !a.Allowed() {
			g := gate.Gate{Env: sys.Env, Profile: req.Profile, Policy: rules, PolicyFiles: c.judge.policyFiles}
			p.Remark(g.Foresee(ctx, gate.ToolCall{Kind: gate.Shell, Command: req.Command, Shell: req.Shell, Dir: req.Dir, Root: req.Root}))
		}
	})
}

// An answer is what check says about one command.
type answer struct {
	ID json.RawMessage `json:"id,omitempty"` // of a line of a batch
	analyzer.Verdict
	Effects  []analyzer.Effect `json:"effects,omitzero"`
	Complete *bool             `json:"complete,omitzero"`
	*hookAnswer

	line *effect.Line
}

func (a *answer) setReport(r analyzer.Report) {
	a.Verdict, a.Effects, a.Complete, a.line = r.Verdict, r.Effects, &r.Complete, effect.Of(r)
}

func warnOfTerminal(sys *System) {
	if isTerminal(sys.Stdin) {
		sys.warn("check", "reading standard input; end it with Ctrl-D")
	}
}

func (c *checker) print(sys *System, a answer, allowed bool, asText func(report.Printer)) error {
	if !c.json {
		asText(sys.printer())
	} else if err := text.JSONEncoder(sys.Stdout).Encode(a); err != nil {
		return err
	}
	if !allowed {
		return errNegative
	}
	return nil
}

// readCommand returns the operand, or else standard input less the newline that ends it.
// Carriage returns stay, since a shell would take them for part of a word.
func readCommand(sys *System, operands []string) (string, error) {
	if len(operands) > 0 {
		return operands[0], nil
	}
	warnOfTerminal(sys)
	data, err := io.ReadAll(io.LimitReader(text.NewReader(sys.Stdin), keptOfCommand))
	if err != nil {
		return "", fmt.Errorf("reading the command: %w", err)
	}
	command := string(data)
	if strings.Contains(command, "\r") {
		sys.warn("check", "the command has carriage returns (CRLF line endings), which a shell does not ignore: save it with LF")
	}
	if strings.HasSuffix(command, "\\\n") {
		return command, nil
	}
	return strings.TrimSuffix(command, "\n"), nil
}
