package oracle

import "path"

// A process is the program that a task is running.
type process struct {
	path string
	args []string // less the program's own name
}

func (p process) name() string {
	return path.Base(p.path)
}

// script returns what a shell is given with -c, if that is all.
func (p process) script() string {
	if len(p.args) == 2 && p.args[0] == "-c" {
		return p.args[1]
	}
	return ""
}

// A family tells which program made each call. A task runs the one that its
// parent ran at the fork, until it executes another.
type family struct {
	parents map[int]int
	running map[int]process
}

// newFamily reads the whole trace first, as a child's calls may precede the fork's return.
func newFamily(calls []call) family {
	f := family{parents: map[int]int{}, running: map[int]process{}}
	for _, c := range calls {
		if c.is(forkCalls) && c.returned > c.pid {
			f.parents[c.returned] = c.pid
		}
	}
	return f
}

// of returns the program that made c. It has to see every call, in order.
func (f family) of(c call) process {
	if c.is(forkCalls) && c.returned > c.pid {
		f.settle(c.returned)
	}
	return f.settle(c.pid)
}

// settle fixes a task's program when the task is first met, before its parent moves on to another.
func (f family) settle(pid int) process {
	p, known := f.running[pid]
	if parent, hasParent := f.parents[pid]; !known && hasParent {
		p = f.settle(parent)
		f.running[pid] = p
	}
	return p
}
