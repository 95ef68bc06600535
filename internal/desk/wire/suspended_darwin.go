package wire

import "golang.org/x/sys/unix"

// peerIsSuspended reports whether the process that listens at the other end of a socket is stopped.
func peerIsSuspended(socket int) bool {
	const stopped = 4 // SSTOP in sys/proc.h
	pid, err := unix.GetsockoptInt(socket, unix.SOL_LOCAL, unix.LOCAL_PEERPID)
	if err != nil {
		return false
	}
	process, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && process.Proc.P_stat == stopped
}
