package doctor

import "strings"

// optionsSet returns the options that shopt, set, setopt or unsetopt turns on,
// as zsh compares them: in lower case, without underscores, and with "no" before one that is turned off.
func optionsSet(words []string) (options []string) {
	on, named := words[0] != "unsetopt", strings.HasSuffix(words[0], "setopt")
	for _, word := range words[1:] {
		isFlag := strings.HasPrefix(word, "-") || strings.HasPrefix(word, "+")
		switch {
		case isFlag && words[0] == "shopt":
			if strings.ContainsAny(word, "su") { // otherwise it only reports
				on, named = strings.Contains(word, "s"), true
			}
		case isFlag && words[0] == "set":
			on, named = word[0] == '-', strings.HasSuffix(word, "o")
		case named && !isFlag:
			option := strings.ToLower(strings.ReplaceAll(word, "_", ""))
			if !on {
				option = strings.TrimPrefix("no"+option, "nono")
			}
			options = append(options, option)
		}
	}
	return options
}

// optionEffect says how an option makes a line mean something other than what is judged, or returns "".
func optionEffect(option string) string {
	switch option {
	case "dotglob", "globdots":
		return "makes * match hidden files, such as .env"
	case "noglobskipdots":
		return "makes .* match the folder above"
	case "nocaseglob":
		return "makes a glob match names in another letter case"
	case "nullglob", "cshnullglob":
		return "drops a glob that matches nothing, so the next word takes its place"
	case "extendedglob":
		return "makes ^, ~ and # special in a word"
	case "globstarshort":
		return "makes ** search below without a slash"
	case "globsubst":
		return "expands patterns that rocheck takes for text"
	case "braceccl":
		return "expands {abc} to a, b and c"
	case "magicequalsubst":
		return "expands ~ and = after the = in an argument"
	case "rcquotes":
		return "makes '' a quote inside single quotes"
	case "cdablevars":
		return "lets cd take a name for a variable that holds a folder"
	case "keyword":
		return "turns any NAME=value argument into a variable of the command"
	case "noglob", "nobraceexpand", "ignorebraces":
		return "leaves a pattern as it is written"
	}
	return ""
}
