package main

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"rsc.io/qr"
)

func TestOnlyTheTokenOnThisSiteGetsIn(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	for _, c := range []struct {
		header, value string
		status        int
	}{
		{"Authorization", "", 401},
		{"Authorization", "Bearer ", 401},
		{"Authorization", "Bearer " + r.token[1:], 401},
		{"Authorization", "bearer " + r.token, 200},
		{"Origin", r.site, 200},
		{"Origin", "http://example.com", 403},
		{"Origin", "http://127.0.0.1:1", 403},
		{"Origin", "null", 403},
		{"Host", "localhost:8000", 200},
		{"Host", "example.com", 403},
		{"Host", "localhost.example.com", 403},
	} {
		req := r.request("PUT", "/api/sessions/s", `{"tier":"all-tools"}`)
		req.Header.Set(c.header, c.value)
		req.Host = req.Header.Get("Host")
		r.send(req, c.status)
	}

	req := r.request("GET", "/", "")
	req.Header.Del("Authorization")
	page, header := r.send(req, 200)
	wantText(t, header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
	if strings.Contains(page, r.token) {
		t.Error("the page gives the token away")
	}
}

func TestBadRequests(t *testing.T) {
	t.Parallel()
	r := newRig(t).start()
	if cards := r.api("GET", "cards", "", 200); cards != "[]\n" {
		t.Errorf("no cards are %q", cards)
	}
	for body, want := range map[string]string{
		`{"tier":"all"}`:                      "use always-ask, reads-only or all-tools",
		`{"tier":"all-tools","deletes":"no"}`: "deletes cannot be a JSON string",
		`{}`:                                  "unknown tier",
		`{"tier":"all-tools","delete":true}`:  "unknown field",
		`{"tier":"all-tools"} x`:              "not JSON",
	} {
		wantText(t, r.api("PUT", "sessions/s", body, 400), want)
	}
	r.api("PUT", "sessions/s", strings.Repeat(" ", 65<<10), 413)
	r.api("GET", "state?after=x", "", 400)
	wantText(t, r.api("GET", "card/x", "", 404), `{"error":"the API has no GET /api/card/x"}`)
	wantText(t, r.api("GET", "cards/x", "", 404), "no longer waiting")
	wantText(t, r.api("GET", "state", "", 200), `"sessions":[]`)
}

func TestTLS(t *testing.T) {
	t.Parallel()
	donor := httptest.NewTLSServer(http.NotFoundHandler()) // for its certificate, and a client that trusts it
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	must(t, err)

	r := newRig(t)
	r.client = donor.Client()
	r.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})))
	r.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	r.start("--tls-cert", filepath.Join(r.home, "cert.pem"), "--tls-key", filepath.Join(r.home, "key.pem"))
	wantText(t, r.site, "https://127.0.0.1:")

	req := r.request("GET", "/api/cards", "")
	req.Header.Set("Origin", r.site)
	r.send(req, 200)
	req = r.request("GET", "/api/cards", "")
	req.Host = "uncertified.test"
	r.send(req, 403)
}

func TestUsage(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for args, want := range map[string]string{
		"--help":                               "Usage: rocheck-desk",
		"help":                                 "--version   ",
		"--version":                            "rocheck-desk ",
		"--lisen x":                            "error: unknown flag",
		"start":                                `error: unexpected argument "start"`,
		"--listen 8000":                        "error: cannot listen on",
		"--listen :0":                          "needs a TLS certificate",
		"--listen 0.0.0.0:0":                   "needs a TLS certificate",
		"--tls-cert c":                         "go together",
		"--tls-cert c --tls-key key":           "cannot load the certificate",
		"score":                                "needs a model",
		"--reviewer openai":                    "needs both",
		"--reviewer-model m":                   "needs both",
		"--reviewer openai --reviewer-model m": "needs --reviewer-key-env",
		"--reviewer openai --reviewer-model m --reviewer-key-env UNSET": "empty or not exported",
		"--reviewer ollama --reviewer-model m --reviewer-key-env HOME":  "unknown API",
		"--wait 11m": "at most 10m",
	} {
		wantText(t, r.run(strings.Fields(args)...), want)
	}
}

func TestQRDrawsEveryModule(t *testing.T) {
	const address, margin = "http://127.0.0.1:8000/#TOKEN", 4
	code, err := qr.Encode(address, qr.L)
	must(t, err)
	lines := strings.Split(strings.NewReplacer("\x1b[30;107m", "", "\x1b[0m", "").Replace(drawQR(address)), "\n")
	if width := utf8.RuneCountInString(lines[0]); width != code.Size+2*margin {
		t.Fatalf("%d columns for a code of %d", width, code.Size)
	}
	for y := range code.Size {
		for x := range code.Size {
			cell := []rune(lines[(y+margin)/2])[x+margin]
			if black := cell == '█' || cell == []rune("▀▄")[y%2]; black != code.Black(x, y) {
				t.Fatalf("module %d,%d is drawn as %q", x, y, cell)
			}
		}
	}
}
