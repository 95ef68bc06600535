package program

// The models of programs that connect, in package nettools.
const (
	Curl        Model = "curl"
	Wget        Model = "wget"
	Rsync       Model = "rsync"
	SecureCopy  Model = "secure-copy"
	RemoteShell Model = "remote-shell"
	Mail        Model = "mail"
	Socket      Model = "socket"       // it sends its standard input to its first operand
	FileSession Model = "file-session" // it takes commands such as put and get
)

// The roles of flags that say what is sent.
const (
	SendsText    = "sends-text"
	SendsFile    = "sends-file"    // - is the standard input
	SendsData    = "sends-data"    // text, or @FILE
	SendsEncoded = "sends-encoded" // NAME=TEXT, or NAME@FILE
	SendsField   = "sends-field"   // NAME=TEXT, NAME=@FILE or NAME=<FILE
	SendsAsQuery = "sends-as-query"
	HTTPMethod   = "http-method"
	HTTPHeader   = "http-header"  // text, or @FILE
	HTTPCookies  = "http-cookies" // NAME=VALUE, or a file
)

// The roles of flags whose file a program takes in without printing it.
const (
	UsesFile        = "uses-file"
	UsesCertificate = "uses-certificate" // FILE[:PASSWORD]
	UsesNetrc       = "uses-netrc"
	UsesSettings    = "uses-settings" // the file holds further flags
	SkipsSettings   = "skips-settings"
)

// The roles of flags that say where a connection goes.
const (
	GivesURL        = "gives-url"
	ListsURLs       = "lists-urls" // in a file
	LiteralURLs     = "literal-urls"
	NextRequest     = "next-request"
	ViaHost         = "via-host"
	ViaAddress      = "via-address"  // HOST:PORT:ADDRESS
	AvoidsProxy     = "avoids-proxy" // for the hosts that it lists
	ViaProgram      = "via-program"
	FollowsRedirect = "follows-redirect"
	LimitsRedirects = "limits-redirects"
	SSHOption       = "ssh-option"
)

// The roles of flags that say where a download goes.
const (
	SavesAs        = "saves-as"
	SavesByURL     = "saves-by-url"
	SavesAllByURL  = "saves-all-by-url"
	SavesByServer  = "saves-by-server" // under a name that the server picks
	SavesIn        = "saves-in"
	SavesTree      = "saves-tree"
	SavesOver      = "saves-over" // a file that exists, where it would otherwise pick a new name
	SavesIfMissing = "saves-if-missing"
	SavesNothing   = "saves-nothing"
	SavesParents   = "saves-parents"
	SavesRecord    = "saves-record" // a log, headers or cookies; - is the standard output
	AppendsRecord  = "appends-record"
	SkipsHSTS      = "skips-hsts"
	PrintsSummary  = "prints-summary" // a format, or @FILE
)

// The roles of the flags of rsync and scp.
const (
	SyncsFolders   = "syncs-folders"
	SyncsNothing   = "syncs-nothing"
	SyncDeletes    = "sync-deletes"
	SyncDeletesAll = "sync-deletes-all" // excluded files too
	SyncMoves      = "sync-moves"
	SyncExcludes   = "sync-excludes"
	SyncIncludes   = "sync-includes"
	SyncBacksUp    = "sync-backs-up"
	SyncSuffix     = "sync-suffix"
)

// The roles of the flags of a [FileSession].
const (
	GivesCommands = "gives-commands"
	ListsCommands = "lists-commands" // in a file; - is the standard input
)

// NotModelled is the role of a flag whose spelling is known, though what it does is not followed.
const NotModelled = "not-modelled"
