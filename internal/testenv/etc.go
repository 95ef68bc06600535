package testenv

// PrivateEtc returns the start of a command line that runs a program with the folder etc
// as /etc, and with no network. What the test owns belongs to the user uid there.
func PrivateEtc(etc, uid string) []string {
	return []string{"bwrap", "--unshare-user", "--unshare-net", "--uid", uid, "--dev-bind", "/", "/", "--bind", etc, "/etc", "--"}
}
