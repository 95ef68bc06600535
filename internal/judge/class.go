package judge

// A Class is a kind of harm that the guard can prompt for.
type Class string

// The classes, as a policy names them.
const (
	Hidden       Class = "hidden"       // a command that looks like a read but does more
	Secrets      Class = "secrets"      // a secret is printed, copied, committed or sent
	Irreversible Class = "irreversible" // something is lost or published for good
	System       Class = "system"       // the machine, or what an agent may do on it, is changed
	Sends        Class = "sends"        // content leaves the machine
)

// UsualClasses returns those that suit most users. Sends would prompt for every push.
func UsualClasses() []Class {
	return []Class{Hidden, Secrets, Irreversible, System}
}

// Classes returns every class.
func Classes() []Class {
	return []Class{Hidden, Secrets, Irreversible, System, Sends}
}

// Summary says what the class prompts for.
func (c Class) Summary() string {
	switch c {
	case Hidden:
		return "a command that looks like a read, but would run a program, follow a link outside or open a secret"
	case Secrets:
		return "printing, copying, committing or sending a secret"
	case Irreversible:
		return "losing work that git cannot restore, forced pushes, publishing and destroying"
	case System:
		return "sudo, running downloaded code, and changing start-up files or what an agent may do"
	case Sends:
		return "sending content to another machine, as a push or an upload does"
	}
	return ""
}
