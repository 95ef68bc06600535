//go:build !windows

package world

// Local returns the system that this process runs on.
func Local() System { return local{} }
