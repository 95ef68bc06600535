package program

// Inside is an argument that only rocheck's own packages can write, so it keeps a function of a public package to them.
type Inside struct{ _ byte }
