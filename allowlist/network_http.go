package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// The values of curl and wget are Text, since only their models can tell a file among them.

var curl = Command{
	Name: "curl", Summary: "fetch or send by URL", Style: Permuted, Rest: Text,
	Flags: []Flag{
		{Names: "-s --silent -S --show-error -f --fail --fail-early --fail-with-body -v --verbose -i --include --show-headers -I --head " +
			"-k --insecure -N --no-buffer -# --progress-bar --no-progress-meter --compressed --raw --tr-encoding --path-as-is " +
			"-0 --http1.0 --http0.9 --http1.1 --http2 --http2-prior-knowledge --http3 --http3-only -4 --ipv4 -6 --ipv6 " +
			"-1 --tlsv1 --tlsv1.0 --tlsv1.1 --tlsv1.2 --tlsv1.3 --ssl --ssl-reqd --ssl-no-revoke --cert-status --no-alpn --no-sessionid " +
			"--basic --digest --ntlm --anyauth --proxy-insecure -p --proxytunnel --no-keepalive --tcp-nodelay -j --junk-session-cookies " +
			"--retry-all-errors --retry-connrefused -R --remote-time -Z --parallel --parallel-immediate --post301 --post302 --post303 " +
			"-a --append -l --list-only -B --use-ascii --crlf --ftp-pasv --ftp-create-dirs --trace-time --ignore-content-length " +
			"-V --version -h --help -M --manual"},
		{Names: "-A --user-agent -e --referer -u --user -U --proxy-user --oauth2-bearer --aws-sigv4 --pass --cert-type --key-type " +
			"-m --max-time --connect-timeout --retry --retry-delay --retry-max-time --max-redirs --max-filesize --limit-rate --rate " +
			"-Y --speed-limit -y --speed-time --keepalive-time --expect100-timeout --parallel-max -r --range -C --continue-at " +
			"--proto --proto-redir --tls-max --ciphers --tls13-ciphers --curves --interface --local-port --request-target " +
			"--mail-from --mail-rcpt", Value: Text},

		{Names: "-d --data --data-ascii --data-binary --json", Value: Text, Role: program.SendsData},
		{Names: "--data-raw --form-string", Value: Text, Role: program.SendsText},
		{Names: "--data-urlencode", Value: Text, Role: program.SendsEncoded},
		{Names: "-F --form", Value: Text, Role: program.SendsField},
		{Names: "-T --upload-file", Value: Text, Role: program.SendsFile},
		{Names: "-G --get", Role: program.SendsAsQuery},
		{Names: "-X --request", Value: Text, Role: program.HTTPMethod},
		{Names: "-H --header --proxy-header", Value: Text, Role: program.HTTPHeader},
		{Names: "-b --cookie", Value: Text, Role: program.HTTPCookies},

		{Names: "--key --cacert --capath --crlfile --pubkey --netrc-file --etag-compare --proxy-key --proxy-cacert", Value: Text, Role: program.UsesFile},
		{Names: "-E --cert --proxy-cert", Value: Text, Role: program.UsesCertificate},
		{Names: "-n --netrc --netrc-optional", Role: program.UsesNetrc},
		{Names: "-K --config", Value: Text, Role: program.UsesSettings},
		{Names: "-q --disable", Role: program.SkipsSettings},

		{Names: "--url", Value: Text, Role: program.GivesURL},
		{Names: "-g --globoff", Role: program.LiteralURLs},
		{Names: "-: --next", Role: program.NextRequest},
		{Names: "-x --proxy --preproxy --proxy1.0 --socks4 --socks4a --socks5 --socks5-hostname --doh-url", Value: Text, Role: program.ViaHost},
		{Names: "--noproxy", Value: Text, Role: program.AvoidsProxy},
		{Names: "--resolve --connect-to", Value: Text, Role: program.ViaAddress},
		{Names: "-L --location --location-trusted", Role: program.FollowsRedirect},

		{Names: "-o --output", Value: Text, Role: program.SavesAs},
		{Names: "-O --remote-name", Role: program.SavesByURL},
		{Names: "--remote-name-all", Role: program.SavesAllByURL},
		{Names: "-J --remote-header-name", Role: program.SavesByServer},
		{Names: "--output-dir", Value: Text, Role: program.SavesIn},
		{Names: "--create-dirs", Role: program.SavesParents},
		{Names: "-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --libcurl --etag-save --hsts", Value: Text, Role: program.SavesRecord},
		{Names: "-w --write-out", Value: Text, Role: program.PrintsSummary},

		// A socket's server may do anything on this machine.
		{Names: "--unix-socket --abstract-unix-socket --alt-svc --proto-default --url-query --variable -Q --quote -z --time-cond", Value: Text, Role: program.NotModelled},
	},
	Env:      []string{"SSLKEYLOGFILE", "QLOGDIR"},
	Behavior: program.Behavior{Model: program.Curl, Does: modelledClient, Code: reason.CommandNetwork, Why: contactsMachine},
}

var wget = Command{
	Name: "wget", Summary: "download by URL", Style: Permuted, Rest: Text,
	Flags: []Flag{
		{Names: "-q --quiet -v --verbose -nv --no-verbose -d --debug -S --server-response --show-progress -4 --inet4-only -6 --inet6-only " +
			"--no-check-certificate --https-only --no-cache --no-cookies --keep-session-cookies --no-proxy --auth-no-challenge --no-netrc " +
			"--retry-connrefused --content-on-error --save-headers --ignore-length --no-http-keep-alive --no-use-server-timestamps " +
			"--random-wait -np --no-parent -nH --no-host-directories -nd --no-directories -H --span-hosts -k --convert-links " +
			"-V --version -h --help"},
		{Names: "-t --tries -T --timeout --connect-timeout --read-timeout --dns-timeout -w --wait --waitretry --limit-rate -Q --quota " +
			"--progress --header -U --user-agent --referer --user --password --http-user --http-password --secure-protocol " +
			"--retry-on-http-error --compression -l --level -A --accept -R --reject -D --domains --cut-dirs " +
			"-I --include-directories -X --exclude-directories", Value: Text},

		{Names: "--post-data --body-data", Value: Text, Role: program.SendsText},
		{Names: "--post-file --body-file", Value: Text, Role: program.SendsFile},
		{Names: "--method", Value: Text, Role: program.HTTPMethod},
		{Names: "--load-cookies --certificate --private-key --ca-certificate --ca-directory", Value: Text, Role: program.UsesFile},
		{Names: "--config", Value: Text, Role: program.UsesSettings},
		{Names: "--no-config", Role: program.SkipsSettings},
		{Names: "-i --input-file", Value: Text, Role: program.ListsURLs},
		{Names: "--max-redirect", Value: Text, Role: program.LimitsRedirects},
		{Names: "--use-askpass", Value: Text, Role: program.ViaProgram},

		{Names: "-O --output-document", Value: Text, Role: program.SavesAs},
		{Names: "-P --directory-prefix", Value: Text, Role: program.SavesIn},
		{Names: "--content-disposition --trust-server-names -E --adjust-extension", Role: program.SavesByServer},
		{Names: "-r --recursive -m --mirror -p --page-requisites -x --force-directories", Role: program.SavesTree},
		{Names: "-c --continue -N --timestamping", Role: program.SavesOver},
		{Names: "-nc --no-clobber", Role: program.SavesIfMissing},
		{Names: "--spider", Role: program.SavesNothing},
		{Names: "-o --output-file --save-cookies --rejected-log --hsts-file", Value: Text, Role: program.SavesRecord},
		{Names: "-a --append-output", Value: Text, Role: program.AppendsRecord},
		{Names: "--no-hsts", Role: program.SkipsHSTS},

		{Names: "-e --execute -B --base --default-page --restrict-file-names --backups --warc-file", Value: Text, Role: program.NotModelled},
	},
	Env:      []string{"WGETRC", "SYSTEM_WGETRC", "WGET_ASKPASS", "SSLKEYLOGFILE"},
	Behavior: program.Behavior{Model: program.Wget, Does: modelledClient, Code: reason.CommandNetwork, Why: contactsMachine},
}
