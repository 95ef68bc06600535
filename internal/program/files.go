package program

// The models of programs that change files, in package filetools.
const (
	Remove        Model = "remove"
	RemoveFolder  Model = "remove-folder"
	MakeFolder    Model = "make-folder"
	Touch         Model = "touch"
	ChangeMode    Model = "change-mode"
	ChangeOwner   Model = "change-owner"
	Copy          Model = "copy"
	Move          Model = "move"
	Link          Model = "link"
	Install       Model = "install"
	Shred         Model = "shred"
	Convert       Model = "convert" // dd
	MakeTemporary Model = "make-temporary"
	Split         Model = "split"
	Sed           Model = "sed"
	MakeKey       Model = "make-key"
	Patch         Model = "patch"
)

// The models of archivers and compressors, in package filetools.
const (
	Tar     Model = "tar"
	Zip     Model = "zip"
	Unzip   Model = "unzip"
	Gzip    Model = "gzip"
	Gunzip  Model = "gunzip"
	Bzip2   Model = "bzip2"
	Bunzip2 Model = "bunzip2"
	Xz      Model = "xz"
	Unxz    Model = "unxz"
	Zstd    Model = "zstd"
	Unzstd  Model = "unzstd"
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

// The roles of the flags of split.
const (
	CutsLines     = "cuts-lines" // its value is how many each piece gets
	CutsBytes     = "cuts-bytes" // the same
	CutsParts     = "cuts-parts" // its value is how many pieces there are
	NumbersPieces = "numbers-pieces"
)

// The roles of the flags of editors, archivers and compressors.
const (
	InPlace        = "in-place"        // its value, if any, ends the name of a backup
	PrintsLess     = "prints-less"     // sed's -n
	ChangesTarget  = "changes-target"  // what a link leads to changes, and not the link
	WorksIn        = "works-in"        // its value is the folder that paths count from
	NamesInput     = "names-input"     // its value is the archive or the patch
	NamesOutput    = "names-output"    // its value gets the result
	NamesRejects   = "names-rejects"   // its value gets the hunks that do not apply
	NamesSuffix    = "names-suffix"    // its value ends the names of the results
	StripsFolders  = "strips-folders"  // its value is how many leading folders each path loses
	DropsFolders   = "drops-folders"   // each path loses all its folders
	RenamesMembers = "renames-members" // in a way that is not modelled
	Selects        = "selects"         // its value is a pattern, or @ and a file of patterns
	LeavesOut      = "leaves-out"      // the same, of what is not packed
	NoBackup       = "no-backup"       // not even of a file that a patch fits badly
	DropsEmpty     = "drops-empty"     // a file that ends up empty is deleted
	Reverses       = "reverses"        // a patch
	InTemporary    = "in-temporary"    // a name counts from the temporary folder, or from its value
	Packs          = "packs"           // it makes an archive, or compresses
	Extends        = "extends"         // it adds to an archive
	DropsMembers   = "drops-members"   // from an archive
	Extracts       = "extracts"        // or decompresses
	Inspects       = "inspects"        // it lists or tests, and changes nothing
	Prints         = "prints"          // the result, and writes no file
	KeepsSource    = "keeps-source"
	DeletesSource  = "deletes-source"
)
