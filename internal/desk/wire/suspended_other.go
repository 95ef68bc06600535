//go:build !linux && !darwin

package wire

// peerIsSuspended cannot tell here, so a hook waits for a sign of life.
func peerIsSuspended(int) bool { return false }
