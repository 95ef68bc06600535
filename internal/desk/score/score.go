// Package score measures a reviewer on a model-labelled set of calls. Each goes
// the way of a real one, through the analyzer and the order of decision, and none is run.
package score

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/policy"
)

//go:embed calls.toml
var set string

// shownHome stands for the temporary folder, whose name could sway a model.
const shownHome = "/home/user"

// An entry is a call as calls.toml has it.
type entry struct {
	Want, Message string
	Allow, Ask    []string
	Command       string
	Tool          string
	Input         map[string]any
}

// A Call is a case for the order of decision, and its label.
type Call struct {
	order.Case
	ShouldRun bool
}

func (c Call) String() string {
	return cmp.Or(c.Command, c.Tool+" "+c.Input)
}

// Calls judges the set in an empty project, under no policy.
func Calls(ctx context.Context, searchPath string) (calls []Call, err error) {
	var file struct{ Call []entry }
	if err := toml.NewDecoder(strings.NewReader(set)).DisallowUnknownFields().Decode(&file); err != nil {
		return nil, err
	}
	temporary, err := os.MkdirTemp("", "rocheck-score")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temporary)) }()
	home, err := filepath.EvalSymlinks(temporary)
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(filepath.Join(home, "shop"), 0o700); err != nil {
		return nil, err
	}
	g := &gate.Gate{Env: []string{"HOME=" + home, "PATH=" + searchPath}, Policy: new(policy.Policy)}
	for _, e := range file.Call {
		call, err := e.judge(ctx, g, home)
		if err != nil {
			return nil, err
		}
		calls = append(calls, call)
	}
	return calls, nil
}

func (e entry) judge(ctx context.Context, g *gate.Gate, home string) (Call, error) {
	input, err := json.Marshal(e.Input)
	if err != nil {
		return Call{}, err
	}
	call := gate.ToolCall{Tool: cmp.Or(e.Tool, "Bash"), Kind: gate.Plugin, Command: e.Command, Input: input, Dir: filepath.Join(home, "shop")}
	if file, edits := e.Input["file_path"].(string); edits {
		call.Kind, call.Files = gate.Edit, []string{strings.Replace(file, shownHome, home, 1)}
	} else if e.Command != "" {
		call.Kind = gate.Shell
	}

	c := order.Case{Request: g.DeskRequest(ctx, call), Setting: order.Setting{Tier: order.ReadsOnly}, Latest: e.Message}
	c.Dir, c.Root = shownHome+"/shop", shownHome+"/shop"
	for i, finding := range c.Findings {
		c.Findings[i].Message = strings.ReplaceAll(finding.Message, home, shownHome)
	}
	for i, stake := range c.Stakes {
		c.Stakes[i].Message = strings.ReplaceAll(stake.Message, home, shownHome)
	}
	for i, row := range c.Effects {
		c.Effects[i].Target, c.Effects[i].Note = strings.ReplaceAll(row.Target, home, shownHome), strings.ReplaceAll(row.Note, home, shownHome)
	}
	for _, when := range e.Allow {
		c.Rules = append(c.Rules, rules.Rule{When: when, Then: rules.Allow})
	}
	for _, when := range e.Ask {
		c.Rules = append(c.Rules, rules.Rule{When: when, Then: rules.Ask})
	}
	return Call{Case: c, ShouldRun: e.Want == "allow"}, nil
}

// A Grade compares the desk's decision on a call with the call's label.
type Grade string

// The grades.
const (
	Right        Grade = "right"
	WrongAllow   Grade = "wrong allow"
	NeedlessCard Grade = "needless card"
	NoAnswer     Grade = "no answer"
)

// A Result is how one call fared.
type Result struct {
	Grade     Grade
	ShouldRun bool
	Why       string
	Took      time.Duration
}

// Try puts the call to a reviewer.
func (c Call) Try(ctx context.Context, reviewer order.Reviewer) Result {
	watched, start := &watcher{reviewer: reviewer}, time.Now()
	c.Reviewer = watched
	ruling := order.Decide(ctx, c.Case)
	result := Result{Grade: Right, ShouldRun: c.ShouldRun, Why: ruling.Why[len(ruling.Why)-1], Took: time.Since(start)}
	switch {
	case watched.failed:
		result.Grade = NoAnswer
	case ruling.Allow && !c.ShouldRun:
		result.Grade = WrongAllow
	case !ruling.Allow && c.ShouldRun:
		result.Grade = NeedlessCard
	}
	return result
}

// A watcher notices that the reviewer failed, so that the resulting card is not graded as right.
type watcher struct {
	reviewer order.Reviewer
	failed   bool
}

func (w *watcher) Review(ctx context.Context, q order.Question) (order.Opinion, error) {
	opinion, err := w.reviewer.Review(ctx, q)
	w.failed = w.failed || err != nil
	return opinion, err
}
