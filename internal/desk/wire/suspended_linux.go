package wire

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
)

// peerIsSuspended reports whether the process that listens at the other end of a socket is stopped.
func peerIsSuspended(socket int) bool {
	peer, err := syscall.GetsockoptUcred(socket, syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	if err != nil {
		return false
	}
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(int(peer.Pid)) + "/stat")
	// The state follows the program's name, which is in brackets and may hold some.
	return err == nil && bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" T"))
}
