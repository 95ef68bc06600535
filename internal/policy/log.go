package policy

import (
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/internal/tomldoc"
)

// log reads the key log: true, false or a file. A fault switches off no log, so a bad name keeps the usual one.
func (d *decoder) log(v *tomldoc.Value) {
	r := &d.layer.restrictions
	if d.layer.Origin.IsProject() {
		return
	}
	if v.Kind != tomldoc.String {
		r.log = d.boolean(v) || r.log
		return
	}
	path, problem := d.withHome(d.text(v), d.sources.Env.Home())
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case problem != "":
		d.fail(v.Line, "%s %s", v.Text, problem)
	case !filepath.IsAbs(path) && !strings.HasPrefix(path, "~/"):
		d.fail(v.Line, "log takes true or false, without quotes, or a file that starts with ~/ or /")
	case extension != ".jsonl" && extension != ".log": // a line quotes the agent's command, so it must never land in a script
		d.fail(v.Line, "the name of the log %s must end in .jsonl or .log", v.Text)
	default:
		r.logFiles = append(r.logFiles, filepath.Clean(path))
		return
	}
	r.log = true
}

// addLogs takes no file's name from a managed layer that cannot be relied on.
func (p *Policy) addLogs(l *Layer) {
	p.Log = p.Log || l.log || l.logFiles != nil && !l.InForce()
	for _, file := range l.logFiles {
		if l.InForce() && !slices.Contains(p.LogFiles, file) {
			p.LogFiles = append(p.LogFiles, file)
		}
	}
}

func (l *Layer) logSettings() []string {
	if l.log {
		return append([]string{strconv.FormatBool(l.log)}, l.logFiles...)
	}
	return l.logFiles
}

// Hash tells policies apart by the bytes of their files and by which are in force, wherever the files lie.
// It is no seal: whoever could forge it can also write the log, and package crypto would slow every start.
func (p *Policy) Hash() string {
	hash := fnv.New128a()
	for _, l := range p.Layers {
		fmt.Fprintf(hash, "%s %t %d\n%s", l.Origin, l.InForce(), len(l.content), l.content)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
