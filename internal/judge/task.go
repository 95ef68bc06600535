package judge

// A Task is a command of the project's that the user trusts.
type Task struct {
	Text string // as the policy has it
	Dir  string // where its paths start; "" for the project's root
}
