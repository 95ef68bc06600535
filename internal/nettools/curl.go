package nettools

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

func describeCurl(step *effect.Step, call *allowlist.Call) {
	// The flag that skips the settings works only as the first argument.
	if len(call.Flags) == 0 || call.Flags[0].Role != program.SkipsSettings || step.Argv[1].Text != call.Flags[0].Word {
		doubtSettings(step, "CURL_HOME", ".curlrc")
		doubtSettings(step, "CURL_HOME", ".config/curlrc")
		doubtSettings(step, "XDG_CONFIG_HOME", ".curlrc")
		doubtSettings(step, "XDG_CONFIG_HOME", "curlrc")
		doubtSettings(step, "HOME", ".curlrc")
		doubtSettings(step, "HOME", ".config/curlrc")
	}
	for _, group := range splitRequests(step, call) {
		curlRequest{step, group}.describe()
	}
}

// splitRequests cuts a call at each --next, after which the flags start afresh.
func splitRequests(step *effect.Step, call *allowlist.Call) []*allowlist.Call {
	groups, rest := []*allowlist.Call{{}}, call.Operands
	for _, use := range call.Flags {
		group := groups[len(groups)-1]
		for ; len(rest) > 0 && rest[0].Span.Start <= use.Span.Start; rest = rest[1:] {
			if rest[0].Span == use.Span && call.Has(program.NextRequest, program.GivesURL) {
				step.Doubt(use.Span, "rocheck cannot tell which URL these flags belong to")
			}
			group.Operands = append(group.Operands, rest[0])
		}
		switch use.Role {
		case program.NextRequest:
			groups = append(groups, &allowlist.Call{})
		case program.GivesURL:
			group.Operands = append(group.Operands, use.Value)
		default:
			group.Flags = append(group.Flags, use)
		}
	}
	final := groups[len(groups)-1]
	final.Operands = append(final.Operands, rest...)
	return groups
}

// A curlRequest is a set of flags, with the URLs that they apply to as its operands.
type curlRequest struct {
	step *effect.Step
	*allowlist.Call
}

func (r curlRequest) describe() {
	urls := operands(r.Call)
	message := r.content().request(r.Call, urls)
	// The first output belongs to the first URL, and so on.
	outputs := r.Uses(program.SavesAs, program.SavesByURL)
	for i, word := range urls {
		switch to := parseAddress(word); to.scheme {
		case "file":
			r.openLocal(word, to)
		case "", "http", "https", "ftp", "ftps":
			connect(r.step, word, message, append(r.otherHosts(), r.proxies(word)...))
		default:
			connect(r.step, word, message, r.otherHosts())
			r.step.Incomplete("rocheck does not follow what curl does with the protocol %s", to.scheme)
		}
		if i < len(outputs) && outputs[i].Role == program.SavesAs {
			r.saveAs(word, outputs[i].Value.Arg)
		} else if i < len(outputs) || r.Has(program.SavesAllByURL) {
			r.saveByURL(word)
		}
	}
	for _, use := range r.Flags {
		r.recordFlag(use)
	}
}

func (r curlRequest) content() *content {
	for i, use := range r.Flags {
		if use.Role != program.SendsFile {
			continue
		}
		if use.Value.Text == "." && !use.Value.Unknown { // another name for the standard input
			r.Flags[i].Value.Text = "-"
		}
		if r.isGlob(use.Value.Text) {
			r.step.Doubt(use.Span, "curl takes %s for a pattern of files", use.Value.Text)
		}
	}
	return gather(r.step, r.Call)
}

func (r curlRequest) recordFlag(use allowlist.Use) {
	switch value := use.Value.Arg; use.Role {
	case program.HTTPHeader:
		if file, found := fileAfterAt(r.step, value); found {
			useFile(r.step, file)
		}
	case program.HTTPCookies:
		if !strings.Contains(value.Text, "=") && (value.Text != "" || value.Unknown) {
			useFile(r.step, value)
		}
	case program.UsesCertificate:
		file, _, _ := strings.Cut(value.Text, ":")
		useFile(r.step, part(value, file))
	case program.UsesNetrc:
		useNetrc(r.step)
	case program.FollowsRedirect:
		r.step.Incomplete("a redirect may lead curl to any other host")
	case program.PrintsSummary:
		file, inFile := fileAfterAt(r.step, value)
		if inFile && !effect.IsStream(file) {
			r.step.Read(r.step.Follow(file), effect.Opens)
		}
		if inFile || value.Unknown || strings.Contains(value.Text, "%output{") {
			r.step.Doubt(value.Span, "this format may make curl write a file")
		}
	}
}

// otherHosts returns the hosts that flags put between curl and a URL's own, or in its place.
func (r curlRequest) otherHosts() []allowlist.Arg {
	hosts := values(r.Call, program.ViaHost)
	for _, rule := range values(r.Call, program.ViaAddress) {
		fields := strings.SplitN(rule.Text, ":", 3)
		for host := range strings.SplitSeq(fields[len(fields)-1], ",") {
			hosts = append(hosts, part(rule, host))
		}
	}
	return slices.DeleteFunc(hosts, func(host allowlist.Arg) bool { return host.Text == "" && !host.Unknown })
}

func (r curlRequest) proxies(url allowlist.Arg) []allowlist.Arg {
	env := r.step.Line().Env
	exempt, given := last(r.Call, program.AvoidsProxy)
	if !given {
		exempt.Text = cmp.Or(env.Get("no_proxy"), env.Get("NO_PROXY"))
	}
	if exempt.Text == "*" && !exempt.Unknown {
		return nil
	}
	return proxies(r.step, url, exempt.Text)
}

func (r curlRequest) isGlob(text string) bool {
	return strings.ContainsAny(text, "{[") && !r.Has(program.LiteralURLs)
}

// openLocal records a file: URL, which is read, or written by an upload.
func (r curlRequest) openLocal(word allowlist.Arg, to address) {
	name, err := url.PathUnescape(withoutQuery(to.rest))
	// Unlike the kernel, curl drops "folder/.." before it follows links.
	if err != nil || name == "" || r.isGlob(word.Text) || strings.Contains(name, "/..") {
		r.step.Doubt(word.Span, "rocheck cannot tell which file %s names", word.Text)
	}
	place := r.step.Follow(part(word, name))
	uploads := len(r.Uses(program.SendsFile))
	if uploads > 0 {
		r.step.Write(place, effect.Replaces)
	}
	if uploads < len(r.Operands) { // each upload serves one URL
		r.step.Read(place, effect.Opens)
	}
}

func (r curlRequest) saveAs(url, file allowlist.Arg) {
	if strings.Contains(file.Text, "#") && (url.Unknown || r.isGlob(url.Text)) {
		file.Text, _, _ = strings.Cut(file.Text, "#")
		file.Unknown = true
	}
	if folder, _ := last(r.Call, program.SavesIn); !effect.IsStream(file) {
		save(r.step, inside(folder, file), effect.Replaces, r.Has(program.SavesParents))
	}
}

func (r curlRequest) saveByURL(url allowlist.Arg) {
	folder, _ := last(r.Call, program.SavesIn)
	rest := parseAddress(url).rest
	name := withoutQuery(rest)
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	if url.Unknown || r.isGlob(rest) || name == "" || name == "." || name == ".." {
		saveUnnamed(r.step, folder, effect.Appends)
		return
	}
	r.saveAs(allowlist.Arg{}, part(url, "./"+name))
	if r.Has(program.SavesByServer) {
		saveUnnamed(r.step, folder, effect.Appends)
	}
}

func withoutQuery(rest string) string {
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		return rest[:end]
	}
	return rest
}
