package nettools_test

import (
	"testing"

	"github.com/rocheck/rocheck/internal/effect/effecttest"
)

func TestCurl(t *testing.T) {
	effecttest.Expect(t, effecttest.Project(t, ".env", "key.pem", "../.netrc", "out/"), map[string]string{
		"curl --version": "",
		"curl -s a.test": "network a.test",
		"curl -so README.md https://me:pw@A.test:8443/x":     "network a.test, replace README.md",
		"curl -so /dev/null -w '%{http_code}' -D - a.test":   "network a.test",
		"curl -O --output-dir out 'a.test/d/f.tgz?v=1'":      "network a.test, replace out/f.tgz",
		"curl -o one a.test b.test":                          "network a.test, replace one, network b.test",
		"curl --create-dirs -o out/new/f a.test":             "network a.test, mkdir out/new, replace out/new/f",
		"curl -OJ a.test/f":                                  "network a.test, replace f, append ., unknown",
		"curl -O 'a.test/[1-3].txt'":                         "network a.test, append ., unknown",
		"curl -o 'f#1' 'a.test/{a,b}'":                       "network a.test, unknown, replace *",
		"curl 'http://{a,b}.test/'":                          "network *",
		"curl 'http://[::1]:80/'":                            "network ::1",
		`curl "http://a.test/$(cat README.md)"`:              "read README.md, network a.test",
		`curl "http://a.test$(cat README.md)"`:               "read README.md, network *",
		"curl --url @list":                                   "network *",
		"curl -L a.test":                                     "network a.test, unknown",
		"curl -d @.env a.test":                               "read .env!, send a.test",
		"curl --data-raw @.env a.test":                       "send a.test",
		"curl --data-urlencode v@.env a.test":                "read .env!, send a.test",
		"curl --data-urlencode to=me@.env a.test":            "send a.test",
		"curl -F 'f=@README.md,.env;type=text/plain' a.test": "read README.md, read .env!, send a.test",
		"curl -F 'f=<.env' a.test":                           "read .env!, send a.test",
		"curl -G -d @.env a.test":                            "read .env!, send a.test",
		"curl -T '{.env,x}' a.test":                          "unknown, read {.env,x}, send a.test",
		"curl -H @.env -n -E key.pem:pw a.test":              "network a.test, use .env!, use ~/.netrc!, use key.pem!",
		"curl -b a=b -c jar a.test":                          "network a.test, replace jar",
		"curl -K flags a.test":                               "network a.test, use flags, unknown",
		"curl -w '%output{f}x' a.test":                       "network a.test, unknown",
		"curl file:///etc/host%73":                           "read /etc/hosts",
		"curl -T README.md file:/etc/hosts":                  "read README.md, replace /etc/hosts",
		"curl -x proxy.test:3128 -d x localhost":             "send localhost, send proxy.test",
		"curl --resolve a.test:80:10.0.0.1 a.test":           "network a.test, network 10.0.0.1",
		"curl --connect-to ::b.test:80 a.test":               "network a.test, network b.test",
		"curl --unix-socket s localhost":                     "network localhost, unknown",
		"curl -d x a.test --next -O b.test/f":                "send a.test, network b.test, replace f",
		"curl gopher://a.test/_x":                            "send a.test, unknown",
	})
}

func TestSettingsAndProxies(t *testing.T) {
	req := effecttest.Project(t, "../.curlrc", "../.wgetrc")
	req.Env = append(req.Env, "https_proxy=http://proxy.test:3128", "no_proxy=b.test")
	effecttest.Expect(t, req, map[string]string{
		"curl a.test":                          "unknown, network a.test",
		"curl -s -q a.test":                    "unknown, network a.test",
		"curl -q a.test":                       "network a.test",
		"curl -q https://a.test":               "network a.test, network proxy.test",
		"curl -q --noproxy '' https://b.test":  "network b.test, network proxy.test",
		"curl -q --noproxy '*' https://a.test": "network a.test",
		"curl -q https://b.test":               "network b.test",

		"wget --max-redirect=0 --no-hsts -O- a.test":             "unknown, network a.test",
		"wget --max-redirect=0 --no-hsts -O- --no-config a.test": "network a.test",
	})
}

func TestWget(t *testing.T) {
	const wget = "wget --max-redirect=0 --no-hsts "
	effecttest.Expect(t, effecttest.Project(t, ".env"), map[string]string{
		"wget -qO- a.test":               "network a.test, unknown, append ~/.wget-hsts",
		wget + "a.test":                  "network a.test, append index.html",
		wget + "a.test/README.md":        "network a.test, append README.md.1",
		wget + "-N a.test/README.md":     "network a.test, replace README.md",
		wget + "-nc a.test/README.md":    "network a.test",
		wget + "--spider -o log a.test":  "network a.test, replace log",
		wget + "-r -P site a.test":       "network a.test, unknown, unpack site",
		wget + "-i README.md -O all":     "read README.md, network *, replace all",
		wget + "-O- --post-file=.env a.": "read .env!, send a.",
	})
}

func TestRemoteCopiesAndShells(t *testing.T) {
	effecttest.Expect(t, effecttest.Project(t, ".env", "src/a.go", "../.ssh/id_rsa"), map[string]string{
		"ssh -i ~/.ssh/id_rsa me@a.test uptime":              "unknown, send a.test, use ~/.ssh/id_rsa!",
		"ssh -J b.test a.test":                               "unknown, send a.test, network b.test",
		"ssh -o ProxyCommand=x a.test":                       "unknown, send a.test, run ProxyCommand=x",
		"scp .env me@a.test:/srv":                            "unknown, read .env!, send a.test",
		"scp a.test:/etc/motd src":                           "unknown, network a.test, replace src/motd",
		"scp 'a.test:*.go' src":                              "unknown, network a.test, unpack src",
		"scp README.md '[::1]:x'":                            "unknown, read README.md, send ::1",
		"rsync -a -e 'ssh -p 2' ./ a.test:www":               "unknown, read ., send a.test",
		"rsync -a -e ./tunnel src a.test:":                   "unknown, read src, send a.test, run ./tunnel",
		"rsync -a --exclude=.env ./ a.test:":                 "unknown, list ., read README.md, list src, read src/a.go, send a.test",
		"rsync -a --include=.env --exclude='.*' ./ a.test:":  "unknown, list ., read .env!, read README.md, list src, read src/a.go, send a.test",
		"rsync -a --delete rsync://a.test/m/ src":            "unknown, network a.test, unpack src, delete src",
		"rsync README.md ./a:b":                              "read README.md, copy a:b",
		"rsync -a --delete-excluded --exclude '[a]*' src/ .": "read src, copy ., delete .",
		"rsync -a missing/ src":                              "read missing, copy src",
		"mkdir new && rsync -a src/ new":                     "mkdir new, read src, copy new",
		"rsync -an --delete src/ .":                          "list src, list .",
	})
}
