package world

import "strings"

// This file holds the secrets that are known only by a word in their name or in
// their folder's, such as token.json. Its names are folded.

// A place is what the folders on the way to a file say about it.
type place uint8

const (
	ordinary      place = iota
	secretsFolder       // everything is secret except source code and docs
	systemStore         // everything is secret
	topical             // a word such as "auth" names a topic here: locales/en/auth.json
)

// placeOf classifies a folder. It ignores the root and the folders above it, since their names say
// nothing about the project's files.
func placeOf(root, dir string) place {
	if !Within(root, dir) && isSystemStore(dir) {
		return systemStore
	}
	for !Within(root, dir) && len(root) > 1 {
		root = root[:max(1, strings.LastIndexByte(root, '/'))]
	}
	found := ordinary
	for part := range strings.SplitSeq(strings.TrimPrefix(dir, root), "/") {
		switch part {
		case ".git", "node_modules", "site-packages", "vendor": // branches, and other people's packages
			return topical
		case "secrets", "secret", ".secret", "_secrets", "credentials", ".credentials", "creds":
			found = secretsFolder
		case "locale", "locales", "_locales", "i18n", "l10n", "lang", "translations", "messages", "templates",
			"schema", "schemas", "abi", "abis", "contracts", "workflows":
			if found == ordinary {
				found = topical
			}
		}
	}
	return found
}

// saysSecret judges a data file by the last words of its name: github_token.txt, but not token_counts.txt.
func saysSecret(stem, extension string) bool {
	if stem == "" { // the whole name of .token is its extension
		stem, extension = extension, ""
	}
	var bare, settings bool // bare: the file may hold a single value; settings: it may hold a list of settings
	switch extension {
	case "", ".txt":
		bare = true
	case ".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".config", ".properties", ".xml", ".csv", ".plist", ".xcconfig", ".pickle", ".pkl":
		settings = true
	case ".token", ".secret", ".secrets", ".password", ".passwd", ".pass", ".apikey", ".creds", ".credentials", ".jwt":
		return true
	default:
		return false
	}
	rest, last := cutLastWord(stem)
	if rest != "" && isStage(last) {
		rest, last = cutLastWord(rest)
	}
	_, before := cutLastWord(rest)
	if isTopic(before) {
		return false
	}
	return endsAsSecret(before, last, bare) || extension == ".json" && isJSONKey(stem, before, last) ||
		settings && rest == "" && last == "auth" && (extension == ".json" || extension == ".toml")
}

func endsAsSecret(before, last string, bare bool) bool {
	switch last {
	case "secret", "secrets", "credential", "credentials", "creds", "passwords", "token", "accesstoken", "authtoken", "apikey", "apikeys",
		"accesskeys", "rootkey", "kubeconfig":
		return true
	case "password", "passphrase", "rsa", "dsa", "ecdsa", "ed25519":
		return bare
	case "pass", "passwd":
		return bare && (before == "vault" || before == "db")
	case "key", "keys", "tokens":
		switch before {
		case "api", "secret", "private", "access", "auth", "oauth", "refresh", "signing", "master", "encryption", "deploy", "ssh":
			return true
		}
	}
	return false
}

// isJSONKey knows the names that the keys of Google Cloud and Firebase are saved under.
func isJSONKey(stem, before, last string) bool {
	return last == "key" || last == "keyfile" || strings.HasSuffix(last, "serviceaccount") || strings.HasSuffix(last, "serviceaccountkey") ||
		before == "service" && last == "account" || strings.Contains(stem, "firebase-adminsdk") || strings.Contains(stem, "firebase_adminsdk")
}

// isTopic reports whether a word shows that the next one is only the file's subject, as in reset_password or public-key.
func isTopic(word string) bool {
	switch word {
	case "get", "set", "create", "generate", "gen", "fetch", "rotate", "check", "scan", "detect", "sync", "update", "verify", "add", "fix",
		"reset", "forgot", "change", "common", "public", "design", "color", "theme", "foreign", "primary", "external", "sealed":
		return true
	}
	return false
}

func cutLastWord(name string) (rest, last string) {
	i := strings.LastIndexAny(name, "._- ")
	return name[:max(i, 0)], name[i+1:]
}

func isStage(word string) bool {
	switch word {
	case "local", "dev", "development", "staging", "prod", "production", "debug", "release":
		return true
	}
	return false
}

// isTemplate reports whether a word of the name says that the values are left out.
func isTemplate(name string) bool {
	for word := ""; name != ""; {
		switch name, word = cutLastWord(name); word {
		case "example", "sample", "template", "tmpl", "tpl", "dist", "schema", "j2":
			return true
		}
	}
	return false
}

// isSourceOrDoc reports whether an extension is that of source code or docs. It also accepts build output,
// images, public keys and certificates.
func isSourceOrDoc(extension string) bool {
	switch extension {
	case ".go", ".rs", ".c", ".h", ".cc", ".cpp", ".hpp", ".m", ".mm", ".swift", ".zig", ".java", ".kt", ".kts", ".scala", ".groovy", ".gradle",
		".clj", ".cs", ".csproj", ".fs", ".dart", ".py", ".pyi", ".rb", ".php", ".pl", ".pm", ".lua", ".r", ".jl", ".ex", ".exs", ".erl", ".hs", ".ml",
		".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro", ".css", ".scss", ".less", ".html", ".hbs", ".erb",
		".sh", ".bash", ".zsh", ".ps1", ".tf", ".bicep", ".nix", ".bzl", ".bazel", ".cmake", ".proto", ".graphql", ".sql", ".rego",
		".md", ".mdx", ".rst", ".adoc", ".pyc", ".class", ".o", ".map", ".snap", ".svg", ".png", ".pub", ".crt":
		return true
	}
	return false
}

// isProjectFile recognises the ordinary files, other than source code and docs, that a package called secrets may have.
func isProjectFile(name string) bool {
	switch name {
	case "readme", "readme.txt", "license", "license.txt", "owners", "codeowners", ".gitignore", ".gitkeep", ".keep", ".gitattributes", ".ds_store",
		"makefile", "dockerfile", "build", "cmakelists.txt", "go.mod", "go.sum", "cargo.toml", "package.json", "tsconfig.json", "project.json",
		"pyproject.toml", "requirements.txt", "py.typed", "pom.xml", "kustomization.yaml", "_category_.json":
		return true
	}
	return false
}
