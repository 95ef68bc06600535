package judge

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
)

func (s *survey) addRead(dir, name string) {
	if s.isSecret(dir, name) {
		s.never(readsSecret)
	}
}

// addTree adds a folder that is read whole.
func (s *survey) addTree(folder string) {
	seen := 0
	// A file that the walk cannot reach, the command cannot either.
	_ = filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
		switch seen++; {
		case seen > maxWalk:
			s.never(unfollowed)
		case err == nil && s.project.IsSecret(file):
			s.never("it may read the secret " + file)
		default:
			return nil
		}
		return fs.SkipAll
	})
}

func (s *survey) addOperands(dir string, l line) {
	last := len(l.operands) - 1
	for i, operand := range l.operands {
		s.addChange(dir, operand)
		if l.does&replaces != 0 && (l.does&copies == 0 || i == last) {
			s.addOverwrite(dir, operand.Text)
		}
		if l.does&copies != 0 && i == last {
			break
		}
		if l.does&copies != 0 {
			result := l.operands[last].Text + "/" + path.Base(operand.Text)
			s.addChange(dir, allowlist.Arg{Text: result})
			s.addOverwrite(dir, result)
			if s.holdsSettings(dir, result) {
				s.never(changesSettings)
			}
		}
		if l.does&displaces != 0 && s.holdsSettings(dir, operand.Text) {
			s.never(changesSettings)
		}
	}
}

// addOverwrite adds a path whose contents, if it has any, are lost.
func (s *survey) addOverwrite(dir, name string) {
	path := s.resolve(dir, name)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !within("/dev", path) && !within("/proc", path) {
		s.Overwrites = true
	}
}

// addChange adds a path that is written. Editing a secret shows it, so that counts as reading.
func (s *survey) addChange(dir string, file allowlist.Arg) {
	if file.Unknown {
		s.never(unfollowed)
		return
	}
	if s.isSetting(dir, file.Text) {
		s.never(changesSettings)
	}
	if s.isGitSetting(dir, file.Text) {
		s.never(changesGit)
	}
	s.addRead(dir, file.Text)
}

// addMention looks for a secret or a setting in an argument whose meaning is not
// known: the whole of it, what follows an = or a short flag, and for inline code each quoted string.
func (s *survey) addMention(dir, arg string, mayBeCode bool) {
	names := []string{arg}
	if _, value, found := strings.Cut(arg, "="); found {
		names = append(names, value)
	} else if len(arg) > 2 && arg[0] == '-' && arg[1] != '-' {
		names = append(names, arg[2:])
	}
	if mayBeCode {
		source, _, _ := strings.Cut(arg, ":") // of a mount
		names = append(append(names, source), quoted(arg)...)
	}
	for _, name := range names {
		target, _ := s.project.Resolve(dir, name)
		if name != "" && (target.Exists || !strings.ContainsAny(name, " \n(")) {
			s.addChange(dir, allowlist.Arg{Text: name})
		}
		// A folder such as ~ or ~/.config is the way to settings, unless it is a stray "/" in code.
		if target.Mode.IsDir() && (name == arg || name != "/") && !s.project.InRoot(target.Path) && s.holdsSettings(dir, name) {
			s.never("it is given a folder that holds the settings of rocheck or of an agent")
		}
	}
}
