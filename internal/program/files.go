package program

// The models of programs that change files, in package filetools.
const (
	Remove       Model = "remove"
	RemoveFolder Model = "remove-folder"
	MakeFolder   Model = "make-folder"
	Touch        Model = "touch"
	ChangeMode   Model = "change-mode"
	ChangeOwner  Model = "change-owner"
	Copy         Model = "copy"
	Move         Model = "move"
	Link         Model = "link"
	Install      Model = "install"
)

// The roles of flags that several of those programs have.
const (
	Descends      = "descends"       // into folders
	WithParents   = "with-parents"   // the folders above a path are made, or removed, too
	SetsMode      = "sets-mode"      // its value is a mode
	ModeAsFlag    = "mode-as-flag"   // the flag itself is a mode, as in chmod -w
	LikeFile      = "like-file"      // its value is a file whose mode or owner is taken
	CreatesNone   = "creates-none"   // a missing file stays missing
	FollowsNone   = "follows-none"   // a link is taken as itself
	FollowsNamed  = "follows-named"  // only the links on the command line are followed
	FollowsAll    = "follows-all"    // links below a folder are followed too
	ChangesLink   = "changes-link"   // the link that is named changes, and not what it leads to
	KeepsExisting = "keeps-existing" // a file that is in the way stays
	Overwrites    = "overwrites"     // it undoes an earlier KeepsExisting
	BacksUp       = "backs-up"       // a file that is in the way gets another name; the value says how that is made
	BackupSuffix  = "backup-suffix"  // its value ends that name
	SuffixInGNU   = "suffix-in-gnu"  // the same, but BSD's flag takes no value
	SetsOwner     = "sets-owner"     // its value is a user or a group
	MakesFolders  = "makes-folders"  // the operands are folders to make
	IntoFolder    = "into-folder"    // its value is the destination
	OntoName      = "onto-name"      // the destination is the new name, even if it is a folder
	OntoLink      = "onto-link"      // the same, if it is a link to a folder
	ClearsWay     = "clears-way"     // what is in the way is deleted first
	KeepsPath     = "keeps-path"     // a source's whole path is repeated below the destination
	KeepsMode     = "keeps-mode"     // a copy gets the mode of its source
	Mirrors       = "mirrors"        // Descends, FollowsNone and KeepsMode together
	DescendsOld   = "descends-old"   // Descends, and in BSD's cp also FollowsAll
	LinksHard     = "links-hard"     // it makes hard links
	LinksSoft     = "links-soft"     // it makes symbolic links
	FromHere      = "from-here"      // the text of a symbolic link counts from the working directory
	TrimsSlashes  = "trims-slashes"  // from the ends of the sources
)
