package world

import (
	"strings"
	"testing"
)

func TestHarmlessForms(t *testing.T) {
	const certificate = "-----BEGIN CERTIFICATE-----\nMIIBszCCAVmg+/==\n-----END CERTIFICATE-----\n"
	tests := []struct {
		name              string
		harmless, suspect []string
	}{
		{".env", []string{"", " \n\n"}, []string{"A=1", "# A=1", "debug=true", "use flake"}},
		{"sample.env", []string{"PORT=80\nTOKEN=\n"}, []string{"TOKEN=ghp_" + strings.Repeat("q7Rz", 9)}},
		{
			".npmrc",
			[]string{
				"save-exact = true\nfetch-retries=5\n", "; See https://pnpm.io/npmrc for more\n# fund=false\n", "public-hoist-pattern[]=*eslint*\n",
				"@acme:registry=https://npm.pkg.github.com/\n//npm.pkg.github.com/:_authToken=${GH_TOKEN}\n", "save-prefix=''\nalways-auth=true\n",
			},
			[]string{
				"_auth=dTpw", "//example.com/:_password=1234", "# //example.com/:_authToken=abc", "# the password is swordfish", "# 3f9a8c7e21",
				"registry=https://me:pw@example.com/", "registry=https://example.com/3f9a8c7e21bd/me/", "registry=https://example.com/?k=a",
				"unheard-of=swordfish", "otp=123456", "fund=false\r_auth=dTpw", "_authToken=${TOKEN:-abc}", "swordfish",
			},
		},
		{
			".envrc",
			[]string{"use flake\n", "#!/usr/bin/env bash\nuse flake .#dev --impure\nlayout python3\ndotenv_if_exists .env.local\n"},
			[]string{"export A=1", "use flake; export A=1", "use flake\n# export A=1", "use vault 3f9a8c7e21bd"},
		},
		{
			"site.pem",
			[]string{certificate, "# Our root\n" + certificate + certificate},
			[]string{certificate + strings.ReplaceAll(certificate, "CERTIFICATE", "EC PRIVATE KEY"), certificate + "c2VjcmV0", "-----BEGIN CERTIFICATE-----\nMIIB"},
		},
	}
	for _, test := range tests {
		for want, contents := range map[bool][]string{true: test.harmless, false: test.suspect} {
			for _, content := range contents {
				for _, saved := range []string{content, "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")} {
					if got := hasHarmlessForm(test.name, saved); got != want {
						t.Errorf("%s with %q: harmless is %t", test.name, saved, got)
					}
				}
			}
		}
	}
}
