// Package headroom grows the main goroutine's stack once, as the program starts.
//
// Left alone it doubles three times during a hook call, each time deep inside
// another package. Moving a stack reads the tables of every function on it, and
// those cold pages cost more than judging a command does. This package imports
// nothing, so it is initialised before the others, while the stack is empty.
package headroom

// size, with what is on the stack already, rounds up to the 32 KiB that a hook call needs.
const size = 20 << 10

var _ = reserve(false)

// Reserve does the same for a goroutine that has just started.
func Reserve() {
	reserve(false)
}

// reserve has a large frame, which the runtime makes room for on entry, and which is never touched.
//
//go:noinline
func reserve(touch bool) byte { //nolint:unparam // the result lets a variable declaration call it
	if touch {
		var frame [size]byte
		return first(&frame)
	}
	return 0
}

//go:noinline
func first(frame *[size]byte) byte {
	return frame[0]
}
