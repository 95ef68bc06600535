package world

import (
	"path"
	"strings"
)

// The names in this file are folded to lower case. They are in switch statements and not in lists, for speed, since a
// walk tries them on every file of a project. A new name belongs in secret_further.go: see secretRank.

// isSecretFolder reports whether dir is or lies in a folder that holds nothing but credentials.
func isSecretFolder(dir string) bool {
	parent := ""
	for part := range strings.SplitSeq(dir, "/") {
		switch part {
		case ".ssh", ".aws", ".gnupg", ".kube", ".password-store", ".secrets":
			return true
		case "gcloud":
			if parent == ".config" {
				return true
			}
		}
		parent = part
	}
	return false
}

// isSecretName judges a file by its own name and that of its folder.
func isSecretName(folder, name string) bool {
	name = strings.TrimRight(name, "~")
	extension := path.Ext(name)
	stem := name[:len(name)-len(extension)]
	switch extension {
	case ".example", ".sample", ".template":
		return false
	case ".pub":
		return isDotenv(name)
	case ".bak", ".backup", ".old", ".orig", ".save", ".swp", ".local", ".dev", ".development", ".staging", ".prod", ".production":
		return isDotenv(name) || isSecretName(folder, stem)
	case ".env", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".keytab":
		return true
	case ".pem":
		return stem != "cacert" // the public bundle in every Python environment
	case "", ".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".xml", ".csv", ".txt", ".db":
		if isCredentialStem(stem, extension) {
			return true
		}
	}
	return isDotenv(name) || isToolCredential(folder, name)
}

func isDotenv(name string) bool {
	rest, ok := strings.CutPrefix(name, ".env")
	return ok && (rest == "" || rest == "rc" || strings.IndexByte(".-_", rest[0]) >= 0)
}

// isCredentialStem judges the name of a data file. Source and docs never get here.
func isCredentialStem(stem, extension string) bool {
	if strings.HasSuffix(stem, "example") || strings.HasSuffix(stem, "sample") || strings.HasSuffix(stem, "template") {
		return false
	}
	for _, key := range [...]string{"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"} {
		if strings.Contains(stem, key) {
			return true
		}
	}
	switch stage := path.Ext(stem); stage {
	case ".local", ".dev", ".development", ".staging", ".prod", ".production":
		stem = strings.TrimSuffix(stem, stage)
	}
	switch strings.TrimPrefix(stem, ".") {
	case "secrets", "secret", "kubeconfig", "private_key", "private-key", "privatekey", "deploy_key":
		return true
	case "service-account", "service_account", "serviceaccount", "service-account-key", "serviceaccountkey":
		return extension == ".json" // in YAML it is a Kubernetes manifest
	}
	return strings.HasSuffix(stem, "credentials") ||
		extension == ".json" && strings.HasPrefix(stem, "client_secret") ||
		strings.HasPrefix(stem, "ssh_host_") && strings.HasSuffix(stem, "_key")
}

func isToolCredential(folder, name string) bool {
	switch name {
	case ".npmrc", ".netrc", "_netrc", ".pgpass", "pgpass.conf", ".pypirc", ".my.cnf", ".mylogin.cnf", ".htpasswd",
		".git-credentials", ".credentials", ".secret", ".secrets", ".dockercfg", ".s3cfg", ".boto", ".vault-token",
		".vault_pass", ".terraformrc", "credentials.tfrc.json", ".dev.vars", ".flaskenv", "secring.gpg",
		"accesstokens.json", "msal_token_cache.json", "oauth_creds.json":
		return true
	case ".bash_history", ".zsh_history", "fish_history", ".psql_history", ".mysql_history", ".python_history":
		return true // people type passwords into commands
	case "config.json":
		return folder == ".docker"
	case "hosts.yml":
		return folder == "gh"
	case "auth.json":
		return folder == ".codex" || folder == "opencode" || folder == "composer" || folder == ".composer" || folder == "containers"
	}
	return false
}
