package allowlist

import "github.com/rocheck/rocheck/internal/program"

// forms are the ways of calling a program that the guard tells apart.
type forms = []program.Form

// The harms, as the tables spell them.
const (
	fetches    = program.Fetches
	destroys   = program.Destroys
	publishes  = program.Publishes
	reveals    = program.PrintsCredential
	configures = program.ChangesSystem
)

// What many forms do. Each completes "... would".
const (
	printsCredential = "print a credential"
	destroysResource = "destroy a cloud resource, with what it holds"
	destroysDatabase = "destroy the data in a database"
	deletesObjects   = "delete stored files for good"
	publishesImage   = "publish an image"
	publishesPackage = "publish a package, whose version can then never be used again"
	publishesRelease = "publish a release"
	withdrawsPackage = "withdraw a published package from those who use it"
)

// Safer spellings that many forms have.
const (
	tryDryRun = "To see what it would do: add --dry-run"
	backUp    = "Make a dump of the database first"
)

// asking are the verbs with which most clients of a service only ask.
const asking = "get|get-*|list|list-*|ls|describe|describe-*|show|view|status|logs|log|version|whoami|info|inspect|search|download|pull|history|top"
