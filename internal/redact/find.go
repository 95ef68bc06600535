package redact

import "strings"

// A tokenForm is what an issuer puts on its tokens so that scanners can find them.
type tokenForm struct {
	prefix   string
	issuer   string // empty if the form is too common to be sure of, and is only masked
	shortest int    // of what follows the prefix
	plain    bool   // that is letters and digits alone
}

var tokenForms = [...]tokenForm{
	{"ghp_", "GitHub", 30, true}, {"gho_", "GitHub", 30, true}, {"ghu_", "GitHub", 30, true},
	{"ghs_", "GitHub", 30, false}, {"ghr_", "GitHub", 30, true}, {"github_pat_", "GitHub", 40, false},
	{"glpat-", "GitLab", 20, false}, {"gldt-", "GitLab", 20, false}, {"glrt-", "GitLab", 20, false},
	{"ATBB", "Atlassian", 28, true}, {"ATATT", "Atlassian", 60, false},
	{"sk-", "OpenAI or Anthropic", 32, false},
	{"sk_live_", "Stripe", 20, true}, {"sk_test_", "Stripe", 20, true}, {"rk_live_", "Stripe", 20, true}, {"whsec_", "Stripe", 24, true},
	{"xoxb-", "Slack", 24, false}, {"xoxp-", "Slack", 24, false}, {"xoxa-", "Slack", 24, false},
	{"xoxs-", "Slack", 24, false}, {"xapp-", "Slack", 24, false},
	{"AKIA", "AWS", 16, true}, {prefix: "ASIA"},
	{"AIza", "Google", 35, false}, {"ya29.", "Google", 40, false}, {"GOCSPX-", "Google", 28, false},
	{"npm_", "npm", 36, true}, {"pypi-", "PyPI", 50, false}, {"hf_", "Hugging Face", 30, true},
	{"dckr_pat_", "Docker", 27, false}, {"dop_v1_", "DigitalOcean", 64, true}, {"hvs.", "Vault", 24, false},
	{"SG.", "SendGrid", 60, false}, {"shpat_", "Shopify", 32, true}, {"AGE-SECRET-KEY-", "age", 59, true},
	{prefix: "eyJ"},
}

// Find names a private key or an issuer's token in text, or returns "". Unlike
// Mask it wants to be sure, so it passes over placeholders and mere passwords.
func Find(text string) string {
	const shortestToken = 20
	if holdsPrivateKey(text) {
		return "a private key"
	}
	for at := 0; at < len(text); at++ {
		word := text[at : at+lengthWhile(text[at:], isWordByte)]
		if at += len(word); len(word) < shortestToken {
			continue
		}
		if issuer := issuerOf(strings.Trim(word, "-.")); issuer != "" { // as in ${TOKEN:-default}
			return "a token of " + issuer
		}
	}
	return ""
}

func issuerOf(word string) string {
	for _, form := range &tokenForms {
		body, ok := strings.CutPrefix(word, form.prefix)
		if ok && len(body) >= form.shortest && (!form.plain || !strings.ContainsAny(body, "-_.")) && isToken(word) && !isPlaceholder(body) {
			return form.issuer
		}
	}
	return ""
}

func holdsPrivateKey(text string) bool {
	for rest, found := text, true; found; {
		var label string
		if _, rest, found = strings.Cut(rest, "-----BEGIN "); !found {
			break
		}
		if label, rest, found = strings.Cut(rest, "-----"); strings.Contains(label, "PRIVATE KEY") && isKeyBody(rest) {
			return true
		}
	}
	return strings.HasPrefix(text, "PuTTY-User-Key-File-")
}

// isKeyBody tells a key from the dots or words that stand for one in a template.
func isKeyBody(text string) bool {
	const shortestStart, shortestLine, lookAhead = 6, 40, 400
	body, _, _ := strings.Cut(text[:min(len(text), lookAhead)], "-----")
	body = strings.TrimSpace(strings.NewReplacer(`\n`, "\n", `\r`, "\n").Replace(body))
	start := lengthWhile(body, isBase64Byte)
	if start >= shortestStart && lengthUntil(body[start:], "\r\n\"'") == 0 {
		return !isPlaceholder(body[:start])
	}
	for at := 0; at < len(body); at++ { // headers may come first
		run := body[at : at+lengthWhile(body[at:], isBase64Byte)]
		if at += len(run); len(run) >= shortestLine && !isPlaceholder(run) {
			return true
		}
	}
	return false
}

func isPlaceholder(body string) bool {
	lower := strings.ToLower(body)
	for _, sign := range [...]string{"xxxxxx", "example", "redacted", "placeholder", "your_", "your-", "yourkey", "yourprivate", "yourtoken"} {
		if strings.Contains(lower, sign) {
			return true
		}
	}
	return strings.Trim(body, body[:1]) == ""
}

func isBase64Byte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '+' || b == '/' || b == '='
}
