package nettools

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// maxCopies bounds the numbered names that are tried for a download whose own is taken.
const maxCopies = 100

func describeWget(step *effect.Step, call *allowlist.Call) {
	if !call.Has(program.SkipsSettings) {
		doubtSettings(step, "HOME", ".wgetrc")
	}
	urls := operands(call)
	for _, list := range values(call, program.ListsURLs) {
		if strings.Contains(list.Text, "://") {
			urls = append(urls, list)
		} else if !effect.IsStream(list) {
			step.Read(step.Follow(list), effect.Opens) // lines that are no URLs are printed
		}
		urls = append(urls, allowlist.Arg{Span: list.Span, Unknown: true})
	}
	if len(urls) == 0 {
		return
	}
	message := gather(step, call).request(call, urls)
	for _, word := range urls {
		connect(step, word, message, proxies(step, word, step.Line().Env.Get("no_proxy")))
	}
	if limit, _ := last(call, program.LimitsRedirects); limit.Text != "0" || limit.Unknown || call.Has(program.SavesTree) {
		step.Incomplete("a redirect or a link may lead wget to any other host")
	}
	useNetrc(step)
	if !call.Has(program.SkipsHSTS) && step.Line().Env.Home() != "" {
		// It adds the servers that ask to be reached only by HTTPS.
		file, _ := inFolder(step, "HOME", ".wget-hsts")
		save(step, file, effect.Appends, false)
	}
	saveDownloads(step, call, urls)
}

func saveDownloads(step *effect.Step, call *allowlist.Call, urls []allowlist.Arg) {
	if file, given := last(call, program.SavesAs); given {
		save(step, file, effect.Replaces, false)
		return
	}
	folder, _ := last(call, program.SavesIn)
	taken := map[string]bool{}
	for _, word := range urls {
		name, known := downloadName(word)
		switch {
		case call.Has(program.SavesTree):
			saveUnnamed(step, folder, effect.Unpacks)
		case call.Has(program.SavesNothing):
		case !known || call.Has(program.SavesByServer):
			saveUnnamed(step, folder, effect.Appends)
		case call.Has(program.SavesOver):
			save(step, inside(folder, name), effect.Replaces, true)
		default:
			saveBeside(step, inside(folder, name), taken, call.Has(program.SavesIfMissing))
		}
	}
}

// downloadName returns the name that wget gives a download: the last part of its path, with any query.
func downloadName(word allowlist.Arg) (name allowlist.Arg, known bool) {
	to := parseAddress(word)
	rest, _, _ := strings.Cut(to.rest, "#")
	file, query, hasQuery := strings.Cut(rest, "?")
	file = cmp.Or(file[strings.LastIndex(file, "/")+1:], "index.html")
	if hasQuery {
		file += "?" + query
	}
	file, err := url.PathUnescape(file)
	// It escapes or shortens an odd name, and by FTP a name may be a pattern.
	const longest = 200
	odd := len(file) > longest || strings.Trim(file, ".") == "" || strings.ContainsFunc(file, func(r rune) bool { return r < ' ' || r > '~' || r == '/' })
	byHTTP := strings.HasPrefix(to.scheme, "http") || to.scheme == "" && !strings.Contains(word.Text, ":")
	return part(word, "./"+file), err == nil && !odd && byHTTP && !word.Unknown
}

// saveBeside records a download that replaces no file: it gets the first free name of NAME, NAME.1 and so on.
func saveBeside(step *effect.Step, file allowlist.Arg, taken map[string]bool, onlyIfMissing bool) {
	name := file
	for n := 1; n <= maxCopies; n++ {
		place := step.Follow(name)
		free := !place.Exists && !taken[name.Text]
		if free || place.Changed {
			taken[name.Text] = true
			save(step, name, effect.Appends, true)
		}
		if free || onlyIfMissing {
			return
		}
		name.Text = file.Text + "." + strconv.Itoa(n)
	}
	step.Doubt(file.Span, "too many numbered copies of %s exist to tell the next", file.Text)
}
