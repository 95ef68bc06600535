package analyzer

import (
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A Report is a verdict, with what the command would do.
type Report struct {
	Verdict
	Effects []Effect `json:"effects"` // in the order in which the command meets them
	// Complete says that the command can do nothing else. It is false after an effect
	// that is unknown or a guess, and after a run of code that rocheck cannot see.
	Complete bool `json:"complete"`

	sealed
}

type sealed = effect.Sealed

// An Op is the kind of an effect: "read", "write", "delete", "run", "network" or "unknown".
type Op string

// The kinds of effect.
const (
	OpRead    Op = "read"
	OpWrite   Op = "write"
	OpDelete  Op = "delete"
	OpRun     Op = "run" // code that rocheck cannot see
	OpNetwork Op = "network"
	OpUnknown Op = "unknown"
)

// An Effect is one thing that a command may do.
type Effect struct {
	Op Op `json:"op"`
	// Target is the real absolute path of a file, the host that is contacted or the program
	// that is run. A folder stands for all below it. It is empty where it is not known.
	// On Windows a path has a drive and forward slashes, as in C:/Users.
	Target string `json:"target"`
	reason.Span

	Secret  bool `json:"secret,omitempty"`  // the target is a secret, or a secret is read below it
	Outside bool `json:"outside,omitempty"` // it lies outside the project
	Guess   bool `json:"guess,omitempty"`   // rocheck knows the program or its arguments only roughly
	Sends   bool `json:"sends,omitempty"`   // a network effect carries content, or changes something there

	// Reason says in words why the effect is unknown, or why a read is not a proved read.
	Reason string `json:"reason,omitempty"`
}

// nativeTarget returns a file's path as the system spells it.
func nativeTarget(line *effect.Line, e effect.Effect) string {
	if line.Project == nil || !line.Project.OnWindows() || e.Op == effect.Network {
		return e.Target
	}
	return world.ToWindows(e.Target)
}

func newReport(verdict Verdict, line *effect.Line) Report {
	report := Report{Verdict: verdict, Effects: []Effect{}, Complete: line.Complete(), sealed: effect.Seal(line)}
	for _, e := range line.Reported() {
		report.Effects = append(report.Effects, Effect{
			Op: Op(e.Op.String()), Target: nativeTarget(line, e), Span: e.Span,
			Secret: e.Secret, Outside: e.Outside, Guess: e.Guess, Sends: e.Message != nil, Reason: e.Finding.Message,
		})
	}
	return report
}
