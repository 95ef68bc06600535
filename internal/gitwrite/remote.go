package gitwrite

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// This file has the subcommands that reach another repository.

// connect records a connection to an address. If that is not known, it names the other end as the line does.
func (c command) connect(address string, facts effect.GitFacts) {
	_, host := parseAddress(address)
	words := slices.Concat(strings.Fields(c.Name)[1:], c.operands())
	to := c.Behavior.To + ": " + redact.Mask(strings.Join(words, " "))
	if strings.ContainsAny(address, ":/") { // a URL or a path, not the name of a remote
		to = redact.Mask(address)
	}
	if !c.Behavior.Does.Has(program.Sends) || c.isDry() {
		c.step.Connect(host, c.word(to), nil)
		return
	}
	c.step.Note(facts|c.pushFacts(), func() { c.step.Connect(host, c.word(to), &effect.Message{To: to}) })
}

func (c command) pushFacts() effect.GitFacts {
	facts := c.facts() | factIf(c.Has(program.GitDelete, program.GitDestroy), effect.DeletesRemote) | refspecFacts(c.operands())
	if facts.Has(effect.Forced | effect.DeletesRemote) {
		c.step.Does |= program.Deletes
	}
	return facts
}

func refspecFacts(refspecs []string) (facts effect.GitFacts) {
	for _, refspec := range refspecs {
		rest, forced := strings.CutPrefix(refspec, "+")
		facts |= factIf(forced, effect.Forced) | factIf(strings.HasPrefix(rest, ":") && rest != ":", effect.DeletesRemote)
	}
	return facts
}

func (v *visit) push() {
	for _, remote := range v.remotes() {
		facts := factIf(v.repo.Config.Get("remote."+remote+".mirror").IsOn(), effect.Forced|effect.DeletesRemote)
		if len(v.Operands) < 2 {
			facts |= refspecFacts(v.repo.Config.All("remote." + remote + ".push"))
		}
		v.reach(remote, facts)
	}
	if !v.isDry() {
		v.record(0)
		v.runHooks(refHooks)
		v.notePushed()
	}
	v.runHooks("pre-push")
	v.runSigner("push.gpgsign")
	v.past.fetched = true
}

// notePushed remembers the commits that a push names, which the remote's branches then hold.
func (v *visit) notePushed() {
	if len(v.Operands) < 2 || v.Has(program.GitDelete, program.GitDestroy) {
		return
	}
	for _, refspec := range v.operands()[1:] {
		source, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		if source == "" || strings.Contains(source, "*") || source == "HEAD" && v.past.switched {
			continue
		}
		if commit := v.commitOf(source); commit != "" && commit != v.repo.EmptyTree() {
			v.past.pushed = append(v.past.pushed, commit)
		}
	}
}

func (v *visit) fetch() {
	v.askRemote()
	v.record(factIf(refspecFacts(v.operands()).Has(effect.Forced), effect.Forced))
	v.runHooks(refHooks + " pre-auto-gc")
	v.past.fetched = true
	for _, refspec := range v.operands() {
		if _, local, found := strings.Cut(refspec, ":"); found {
			v.past.branches[strings.TrimPrefix(local, "refs/heads/")] = ""
		}
	}
}

func (v *visit) pull() {
	v.fetch()
	v.replay()
}

func (v *visit) askRemote() {
	for _, remote := range v.remotes() {
		v.reach(remote, 0)
	}
}

func (v *visit) clone() {
	if len(v.Operands) == 0 {
		return
	}
	v.reach(v.operand(0), 0)
	name := strings.TrimSuffix(path.Base(strings.TrimSuffix(strings.TrimRight(v.operand(0), "/"), "/.git")), ".git")
	if name = name[strings.LastIndexByte(name, ':')+1:]; v.Has(program.GitBare) {
		name += ".git"
	}
	v.fillFolder(v.step.Follow(v.located(v.word(cmp.Or(v.operand(1), name)))))
	setsUp := func(s gitprobe.Setting) bool {
		return text.IsOneOf(s.Pattern(), "core.hookspath core.fsmonitor init.templatedir hook.*.event includeif.*.path filter.*.smudge filter.*.process")
	}
	if v.Has(program.GitRecurses) || slices.ContainsFunc(v.settings(), setsUp) {
		v.step.Incomplete("which programs %s starts, and which hosts it contacts, depends on the files that it downloads", v.Name)
	}
}

// settings returns those that count for the call. A clone takes none from the repository that it starts in.
func (v *visit) settings() gitprobe.Config {
	return slices.DeleteFunc(slices.Clone(v.repo.Config), func(s gitprobe.Setting) bool {
		return v.is(program.GitClone) && text.IsOneOf(s.Scope, "local worktree")
	})
}

// remotes returns the names or addresses that the call may go to.
func (v *visit) remotes() []string {
	config, name := v.repo.Config, v.operand(0)
	if group := config.All("remotes." + name); group != nil && !v.is(program.GitPush) {
		return strings.Fields(strings.Join(group, " "))
	}
	if name != "" {
		return []string{name}
	}
	var all []string
	for _, s := range config {
		if s.Pattern() == "remote.*.url" {
			all = append(all, s.Subsection())
		}
	}
	every := v.Has(program.GitAll) || v.is(program.GitFetch) && (config.Get("fetch.all").IsOn() || !v.Behavior.Does.Has(program.Exact))
	if len(all) > 0 && (every || len(all) == 1 || v.past.moved) {
		return all
	}
	branch := "branch." + v.currentBranch()
	if v.is(program.GitPush) {
		name = cmp.Or(config.Get(branch+".pushremote").Value, config.Get("remote.pushdefault").Value)
	}
	return []string{cmp.Or(name, config.Get(branch+".remote").Value, "origin")}
}

// reach records the connection to each address of a remote, and the programs that make it.
func (v *visit) reach(remote string, facts effect.GitFacts) {
	config := v.settings()
	for _, address := range addresses(config, remote, v.is(program.GitPush)) {
		scheme, _ := parseAddress(address)
		v.connect(address, facts)
		env := v.step.Line().Env
		switch scheme {
		case "ssh":
			v.run(0, cmp.Or(env.Get("GIT_SSH_COMMAND"), config.Get("core.sshcommand").Value, env.Get("GIT_SSH"), "ssh"))
		case "http", "https":
			v.runConfigured(0, "credential.helper credential.*.helper core.askpass")
			if helper := cmp.Or(env.Get("GIT_ASKPASS"), env.Get("SSH_ASKPASS")); helper != "" {
				v.run(0, helper)
			}
		default:
			v.step.Incomplete("rocheck does not follow how git reaches %s", redact.Mask(address))
		}
	}
	diverts := func(s gitprobe.Setting) bool {
		return text.IsOneOf(s.Pattern(), "http.proxy http.*.proxy remote.*.proxy remote.*.vcs http.cookiefile submodule.*.url submodule.*.active")
	}
	if v.past.configured || slices.ContainsFunc(config, diverts) {
		v.step.Incomplete("git's settings may send %s elsewhere too", v.Name)
	}
}

// addresses returns those of a remote, which may be an address itself, after url.*.insteadOf.
func addresses(config gitprobe.Config, remote string, pushes bool) []string {
	rules := []string{"url.*.insteadof"}
	found := config.All("remote." + remote + ".pushurl")
	if !pushes || found == nil {
		if found = config.All("remote." + remote + ".url"); found == nil {
			found = []string{remote}
		}
		if pushes {
			rules = []string{"url.*.pushinsteadof", "url.*.insteadof"}
		} else {
			found = found[:1]
		}
	}
	for i, address := range found {
		found[i] = rewrite(config, address, rules)
	}
	return found
}

// rewrite applies the longest prefix of the first kind of rule that has one.
func rewrite(config gitprobe.Config, address string, rules []string) string {
	for _, rule := range rules {
		var best gitprobe.Setting
		for _, s := range config {
			if s.Pattern() == rule && strings.HasPrefix(address, s.Value) && (best.Key == "" || len(s.Value) > len(best.Value)) {
				best = s
			}
		}
		if best.Key != "" {
			return best.Subsection() + address[len(best.Value):]
		}
	}
	return address
}
