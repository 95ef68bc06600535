package cli

import (
	"bufio"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// largestGroup is how many lines may share one look at the filesystem.
const largestGroup = 1024

// A batch is one run of check --batch.
type batch struct {
	sys         *System
	judge       *judgeFlags
	base        analyzer.Request // for a line that has only a command
	effects     bool             // for a line that does not say
	rootIsFixed bool             // by --root

	warned  []string
	trouble error // the first bad line or broken policy
}

// run answers each line of standard input in its place. Only lines that have
// already arrived are judged together, and under the policy of that moment:
// a caller may wait for an answer, and change files, before it sends the next.
func (b *batch) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines := make(chan batchLine, largestGroup)
	go readBatch(ctx, b.sys.Stdin, b.effects, lines)

	var asked error
	var group []batchLine
	out := bufio.NewWriter(b.sys.Stdout)
	encoder := text.JSONEncoder(out)
	for first := range lines {
		group = append(group[:0], first)
		for range len(lines) {
			group = append(group, <-lines)
		}
		answers := b.answerAll(ctx, group)
		for i := range answers {
			if !answers[i].Allowed() {
				asked = errNegative
			}
			if err := encoder.Encode(&answers[i]); err != nil {
				return err
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	if group == nil {
		b.load(b.base) // a broken policy is an error even with nothing to judge
	}
	return cmp.Or(b.trouble, asked)
}

func (b *batch) answerAll(ctx context.Context, group []batchLine) []answer {
	answers := make([]answer, len(group))
	var settings []batchSetting
	members := map[batchSetting][]int{}
	for i, line := range group {
		answers[i].ID = line.id
		if line.err != nil {
			finding := reason.BadInput.At(reason.Span{}, "%v", line.err)
			answers[i].Verdict = analyzer.Verdict{Code: finding.Code, Findings: []reason.Finding{finding}}
			if line.setting.effects {
				answers[i].Effects, answers[i].Complete = []analyzer.Effect{{Op: analyzer.OpUnknown, Reason: finding.Message}}, new(false)
			}
			b.trouble = cmp.Or(b.trouble, line.err)
			continue
		}
		if members[line.setting] = append(members[line.setting], i); len(members) > len(settings) {
			settings = append(settings, line.setting)
		}
	}
	for _, setting := range settings {
		places := members[setting]
		commands := make([]string, len(places))
		for i, place := range places {
			commands[i] = group[place].command
		}
		req := b.request(setting)
		if setting.effects {
			for i, report := range b.load(req).AnalyzeAll(ctx, req, commands) {
				answers[places[i]].setReport(report)
			}
			continue
		}
		for i, verdict := range b.load(req).CheckAll(ctx, req, commands) {
			answers[places[i]].Verdict = verdict
		}
	}
	return answers
}

// request returns the base with what a line says in its place. A cwd in no work tree
// keeps the base's root, so that naming a folder such as /etc does not make it a project.
func (b *batch) request(setting batchSetting) analyzer.Request {
	req := b.base
	req.Shell, req.Env = cmp.Or(setting.shell, req.Shell), setting.environment(req.Env)
	if setting.root != "" {
		req.Root = filepath.Clean(world.LocalPath(b.base.Dir, setting.root))
	}
	if setting.cwd != "" {
		req.Dir = world.LocalPath(b.base.Dir, setting.cwd)
	}
	if setting.cwd != "" && setting.root == "" && !b.rootIsFixed {
		tree := world.FindRoot(req.Dir)
		if _, err := os.Lstat(filepath.Join(tree, ".git")); err == nil {
			req.Root = tree
		}
	}
	return req
}

// load returns the policy for req, which allows nothing if it is broken. A line's
// env has no say in where the user's policy and trust are found.
func (b *batch) load(req analyzer.Request) *policy.Policy {
	rules, err := b.judge.load(b.sys, req.Root, req.Dir)
	b.trouble = cmp.Or(b.trouble, err)
	for _, warning := range slices.Concat(rules.Warnings, rules.Cuts) {
		if !slices.Contains(b.warned, warning) {
			b.warned = append(b.warned, warning)
			b.sys.warn("check", warning)
		}
	}
	return rules
}
