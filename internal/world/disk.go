package world

// Resolve is [Project.Resolve] for a caller that has no project. It remembers nothing, so any goroutine may call it.
func Resolve(dir, name string) (Target, error) {
	disk := Project{config: Config{System: Local()}, root: "/", nodes: map[string]node{}}
	return disk.Resolve(dir, name)
}
