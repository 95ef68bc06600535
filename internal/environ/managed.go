package environ

import "runtime"

// ManagedDirs returns the folders of the organisation's policy on this system. No variable moves them.
func ManagedDirs() []string {
	switch runtime.GOOS {
	case "darwin":
		return []string{"/Library/Application Support/rocheck", "/etc/rocheck"}
	case "windows":
		return []string{`C:\Program Files\rocheck`} // any user may make a folder in ProgramData
	}
	return []string{"/etc/rocheck"}
}
