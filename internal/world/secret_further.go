package world

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// This file lists further secrets: the formats and files of particular tools, and those of the system.
// Outside the project, they are first reported as outside; see secretRank. The names are folded to lower
// case, like those in secret_names.go.

// hasFurther reports whether a folded name is one of the further secrets. A backup or other copy is
// judged by the name of its original.
func (s Secrets) hasFurther(name string) bool {
	name = strings.TrimRight(name, "~")
	extension := path.Ext(name)
	stem, folder := name[:len(name)-len(extension)], path.Base(s.folded)
	switch {
	case s.place == systemStore, isToolFile(folder, name), isSystemSecret(s.folded, name):
		return true
	case isSourceOrDoc(extension), isTemplate(name):
		return false
	case isCopy(extension) && stem != "":
		return isSecretName(folder, stem) || s.hasFurther(stem)
	case isSecretFormat(extension), extension == ".json" && isSecretFormat(path.Ext(stem)), extension == ".hcl" && path.Ext(stem) == ".pkrvars":
		return true
	case s.place == secretsFolder:
		return !isProjectFile(name)
	}
	return s.place == ordinary && saysSecret(stem, extension)
}

// isCopy reports whether an extension marks a backup, a stage or a compressed copy. Terraform numbers its backups.
func isCopy(extension string) bool {
	switch extension {
	case ".bak", ".backup", ".old", ".orig", ".save", ".swp", ".tmp", ".gz", ".bz2", ".xz", ".zst", ".z", ".lzma", ".lz", ".b64", ".base64":
		return true
	}
	return len(extension) > 1 && (isStage(extension[1:]) || text.ConsistsOf(extension[1:], text.Digits))
}

func isSecretFormat(extension string) bool {
	switch extension {
	case ".tfstate", ".tfvars", ".tfplan", // infrastructure
		".kubeconfig", ".publishsettings", ".pubxml", ".ovpn", ".tblk", // access to clusters, clouds and networks
		".keychain", ".keychain-db", ".mobileprovision", ".provisionprofile", // Apple
		".pkcs8", ".pk8", ".pkcs12", ".bks", ".jceks", ".pepk", ".snk", ".pvk", ".agekey", // keys for signing and decrypting
		".kdb", ".psafe3", ".agilekeychain", ".1pif", ".1pux", ".kwallet", ".keyring", ".htdigest": // stores of passwords
		return true
	}
	return false
}

func isToolFile(folder, name string) bool {
	switch name {
	case "key.properties", "keystore.properties", "signing.properties", "sentry.properties", ".sentryclirc", // signing and publishing apps
		"google-services.json", "googleservice-info.plist", ".runtimeconfig.json", // Firebase
		"tfplan", "terraform.rc", "local.settings.json", "connectionstrings.config", "cwallet.sso", ".databrickscfg", "rclone.conf", // clouds
		".tugboat", ".passwd-s3fs", ".dockerconfigjson",
		"wp-config.php", "secret_token.rb", "prod.secret.exs", "dev.secret.exs", ".httr-oauth", ".renviron", "kaggle.json", // frameworks
		"sftp-config.json", ".ftpconfig", ".ftppass", ".remote-sync.json", "recentservers.xml", "sitemanager.xml", "filezilla.xml", // file transfer
		"datasources.local.xml", "webservers.xml", "github.sublime-settings", "http-client.private.env.json", // editors
		".authinfo", ".msmtprc", ".fetchmailrc", ".smbcredentials", ".pg_service.conf", "htpasswd", "proftpdpasswd", // logins
		"logins.json", "key3.db", "key4.db", "cookies.sqlite", "cookies.txt", "login data", "wallet.dat", // browsers and wallets
		".sh_history", ".irb_history", ".node_repl_history", ".sqlite_history", ".rediscli_history", ".dbshell":
		return true
	case "sftp.json":
		return folder == ".vscode"
	case "settings.xml", "settings-security.xml":
		return folder == ".m2"
	case "hub":
		return folder == ".config"
	case "keys.txt":
		return folder == "age"
	}
	return false
}

// isSystemSecret knows the files that hold the system's passwords, or a process's memory or variables.
func isSystemSecret(dir, name string) bool {
	switch strings.TrimPrefix(dir, "/private") { // where macOS really keeps /etc and /var
	case "/etc", "/etc/security", "/usr/local/etc", "/var/backups":
		switch strings.TrimSuffix(name, "-") {
		case "shadow", "gshadow", "opasswd", "master.passwd", "spwd.db", "sudoers", "kcpassword":
			return true
		}
	}
	return (name == "environ" || name == "mem" || name == "kcore") && Within("/proc", dir)
}

// isSystemStore reports whether dir is or lies in a folder of the system's that holds only secrets.
func isSystemStore(dir string) bool {
	dir = strings.TrimPrefix(dir, "/private")
	for _, store := range [...]string{
		"/etc/sudoers.d", "/etc/ssl/private", "/etc/pki/tls/private", "/etc/wireguard", "/etc/networkmanager/system-connections",
		"/etc/credstore", "/run/secrets", "/run/credentials", "/var/run/secrets", "/var/db/dslocal", "/library/keychains",
	} {
		if Within(store, dir) {
			return true
		}
	}
	return false
}
