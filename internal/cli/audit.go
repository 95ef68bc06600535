package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/audit"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/transcript"
)

// maxAuditWarnings keeps the report from scrolling away.
const maxAuditWarnings = 10

func auditCommand() command {
	return command{
		name:     "audit",
		operands: "[TRANSCRIPT...]",
		summary:  "Show what rocheck would have changed in your past sessions",
		details: `Reads the transcripts that Claude Code, Codex, Gemini, Copilot and Qwen keep of your
sessions, and judges each shell command in them without running it. It counts the
prompts that rocheck would have saved, and the harm that it would have caught.

A TRANSCRIPT is a file, a folder, or - for standard input. Without one, it reads
those in your home folder.`,
		examples: []string{"rocheck audit", "rocheck audit --suggest --since 30d", "rocheck audit --log --json", "rocheck audit --corpus mine.jsonl ~/.claude/projects"},
		setup: func(flags *pflag.FlagSet) action {
			a := new(auditor)
			flags.BoolVar(&a.json, "json", false, "print the report as JSON")
			flags.BoolVar(&a.log, "log", false, "read the hook's own log in place of transcripts")
			flags.BoolVar(&a.suggest, "suggest", false, "print the policy entries that would have saved the most prompts")
			flags.Func("since", "only the calls since `WHEN`: a date such as 2026-03-01, or an age such as 12h, 7d or 4w", func(when string) (err error) {
				a.since, err = parseAuditTime(when, time.Now())
				return err
			})
			flags.Uint16Var(&a.top, "top", 10, "show at most `N` rows in each list")
			flags.StringVar(&a.corpusFile, "corpus", "", "write the commands to a new `FILE`, for 'rocheck test'")
			a.judge = addJudgeFlags(flags)
			return a.run
		},
	}
}

type auditor struct {
	judge      *judgeFlags
	json, log  bool
	suggest    bool
	since      time.Time
	top        uint16
	corpusFile string

	sys      *System
	progress *audit.Progress
	warned   []string
}

func (a *auditor) run(ctx context.Context, sys *System, names []string) error {
	a.sys = sys
	if _, err := a.judge.load(sys, "", ""); err != nil { // a project's broken policy is only a warning
		return err
	}
	sources, err := a.sources(names)
	if err != nil {
		return err
	}
	var report audit.Report
	if a.corpusFile == "" {
		report, err = a.audit(ctx, sources, func(context.Context, transcript.Record) {})
	} else {
		report, err = a.auditWithCorpus(ctx, sources)
	}
	switch {
	case err != nil:
		return err
	case a.json:
		return text.JSONEncoder(sys.Stdout).Encode(report)
	}
	return report.Print(sys.Stdout)
}

func (a *auditor) sources(names []string) ([]audit.Source, error) {
	switch {
	case a.log:
		log, err := a.judge.logFiles(a.sys)
		if err != nil {
			return nil, err
		}
		names = append(names, log...)
	case len(names) == 0:
		names = existing(agents.TranscriptFolders(a.sys.Env))
	}
	sources, err := audit.Sources(names, a.warn)
	if err == nil && len(sources) == 0 {
		a.warn("found no transcripts: name their files or folders, or read the decision log with --log")
	}
	return audit.ChangedSince(sources, a.since), err
}

func existing(paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool { _, err := os.Stat(path); return err != nil })
}

// newProgress shows progress only on a terminal that can redraw a line.
func newProgress(sys *System, sources []audit.Source) *audit.Progress {
	if isTerminal(sys.Stderr) && sys.Env.Get("TERM") != "dumb" {
		return audit.NewProgress(sys.Stderr, sources)
	}
	return audit.NewProgress(io.Discard, sources)
}

// audit judges each call, and hands it to also.
func (a *auditor) audit(ctx context.Context, sources []audit.Source, also func(context.Context, transcript.Record)) (audit.Report, error) {
	a.progress = newProgress(a.sys, sources)
	defer a.progress.Erase()

	goal := audit.Reasons
	if a.suggest {
		goal = audit.Suggestions
	}
	judge := audit.New(audit.Config{
		Env: a.sys.Env, Profile: a.judge.profile, Warn: a.warn, Goal: goal,
		Policy: func(root, dir string) (*policy.Policy, error) { return a.judge.load(a.sys, root, dir) },
	})
	input, err := audit.Feed{Stdin: a.sys.Stdin, Progress: a.progress, Warn: a.warn, Since: a.since}.Read(sources, func(call transcript.Record) {
		judge.Add(ctx, call)
		also(ctx, call)
	})
	if err != nil {
		return audit.Report{}, err
	}
	report, err := judge.Report(ctx, int(a.top))
	report.Input = input
	return report, err
}

func (a *auditor) auditWithCorpus(ctx context.Context, sources []audit.Source) (audit.Report, error) {
	rules, err := policy.Load(policy.Sources{Files: testPolicies(a.judge.policyFiles)})
	if err != nil {
		return audit.Report{}, err
	}
	// With its name left out, the flag would take that of a transcript.
	file, err := os.OpenFile(a.corpusFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%s exists, and --corpus only writes a new file", a.corpusFile)
	}
	if err != nil {
		return audit.Report{}, err
	}
	writer := audit.NewCorpusWriter(file, a.sys.Env.Home(), corpusOptions(a.judge.profile, rules))
	report, err := a.audit(ctx, sources, writer.Add)
	if err = errors.Join(err, writer.Flush(ctx), file.Close()); err != nil {
		return report, errors.Join(err, os.Remove(a.corpusFile))
	}
	a.sys.warn("audit", fmt.Sprintf("wrote %s: %s", a.corpusFile, writer.Summary()))
	return report, nil
}

// warn prints each message once.
func (a *auditor) warn(message string) {
	if len(a.warned) > maxAuditWarnings || slices.Contains(a.warned, message) {
		return
	}
	if a.warned = append(a.warned, message); len(a.warned) > maxAuditWarnings {
		message = "further warnings are left out"
	}
	if a.progress != nil {
		a.progress.Erase()
	}
	a.sys.warn("audit", redact.Mask(message))
}
