package pwsh

// A job is what a cmdlet does.
type job uint8

// The jobs. Those from firstChange on never pass as reads.
const (
	computes     job = iota + 1 // it yields data and touches nothing
	prints                      // it yields or shows its arguments
	filters                     // it passes on some of its input
	selects                     // Select-Object
	groups                      // Group-Object
	compares                    // Compare-Object
	counts                      // it yields figures about its input
	formats                     // it yields text, or the objects that become text
	serializes                  // it reads every property of its input, and theirs
	parsesCSV                   // ConvertFrom-Csv
	tests                       // Where-Object
	iterates                    // ForEach-Object
	joinsPath                   // Join-Path
	findsCommand                // Get-Command
	locates                     // Get-Location
	enters                      // Set-Location
	pushes                      // Push-Location
	pops                        // Pop-Location
	opens                       // it reads files, and yields data
	importsCSV                  // Import-Csv
	hashes                      // it reads files, and shows nothing of them
	searches                    // Select-String
	lists                       // Get-ChildItem
	getsItem                    // Get-Item
	looks                       // it tells whether paths exist, or spells them out
	resolves                    // Resolve-Path

	removes
	replaces
	appends
	tees
	creates
	makesFolder
	copies
	moves
	renames
	fetches
	evaluates

	firstChange = removes
)

// Runs of parameters that several cmdlets share.
const (
	paths      = "Path=path LiteralPath|PSPath|LP=path "
	narrowing  = "Filter=value Include=value Exclude=value "
	provider   = "Credential=no UseTransaction|usetx=no "
	confirming = "WhatIf|wi Confirm|cf "
	layout     = "InputObject=input Property=properties GroupBy=properties View=value ShowError DisplayError Force Expand=value "
	culture    = "InputObject=input Property=properties Culture=value CaseSensitive "
	content    = paths + narrowing + provider + confirming + "Value=value PassThru Force NoNewline=late Encoding=value AsByteStream=late Stream=no"
	request    = "Uri=value Method=value Body=value InFile=path OutFile=path Headers=value ContentType=value TimeoutSec=value UseBasicParsing"
)

// cmdlets is the table. Its entries are constants, so that nothing is built when the hook starts.
var cmdlets = [...]cmdlet{
	{
		name: "Get-Content", aliases: "gc type", windows: "cat", job: opens, positions: "Path",
		parameters: paths + narrowing + provider + "ReadCount=value TotalCount|First|Head=value Tail|Last=value Force " +
			"Delimiter=value Wait=late Raw=late Encoding=value AsByteStream=late Stream=no",
	},
	{
		name: "Get-ChildItem", aliases: "gci dir", windows: "ls", job: lists, positions: "Path Filter",
		parameters: paths + narrowing + "Recurse|s|r Depth=value Force Name UseTransaction|usetx=no Attributes=value FollowSymlink=late " +
			"Directory|ad=late File|af=late Hidden|ah|h=late ReadOnly|ar=late System|as=late",
	},
	{name: "Get-Item", aliases: "gi", job: getsItem, positions: "Path", parameters: paths + narrowing + provider + "Force Stream=no"},
	{name: "Get-ItemProperty", aliases: "gp", job: getsItem, positions: "Path", parameters: paths + narrowing + provider + "Name|PSProperty=no"},
	{
		name: "Select-String", aliases: "sls", job: searches, positions: "Pattern Path",
		parameters: paths + "InputObject=input Pattern=value Culture=value Raw SimpleMatch CaseSensitive Quiet List NoEmphasis " +
			"Include=value Exclude=value NotMatch AllMatches Encoding=value Context=value",
	},
	{
		name: "Test-Path", job: looks, positions: "Path",
		parameters: paths + narrowing + provider + "PathType|Type=value IsValid OlderThan=value NewerThan=value",
	},
	{name: "Resolve-Path", aliases: "rvpa", job: resolves, positions: "Path", parameters: paths + provider + "Relative RelativeBasePath=no Force"},
	{name: "Convert-Path", aliases: "cvpa", job: looks, positions: "Path", parameters: paths + "Force UseTransaction|usetx=no"},
	{name: "Get-FileHash", job: hashes, positions: "Path Algorithm", parameters: paths + "Algorithm=value InputStream=no"},
	{
		name: "Format-Hex", aliases: "fhx", job: opens, positions: "Path",
		parameters: paths + "InputObject=no Encoding=value Raw Count=value Offset=value",
	},
	{
		name: "Import-Csv", aliases: "ipcsv", job: importsCSV, positions: "Path Delimiter",
		parameters: paths + "Delimiter=value UseCulture Header=value Encoding=value",
	},

	{name: "Get-Location", aliases: "gl pwd", job: locates, parameters: "PSProvider=no PSDrive=no Stack=no StackName=no UseTransaction|usetx=no"},
	{name: "Set-Location", aliases: "cd chdir sl", job: enters, positions: "Path", parameters: paths + "PassThru StackName=no UseTransaction|usetx=no"},
	{name: "Push-Location", aliases: "pushd", job: pushes, positions: "Path", parameters: paths + "PassThru StackName=no UseTransaction|usetx=no"},
	{name: "Pop-Location", aliases: "popd", job: pops, parameters: "PassThru StackName=no UseTransaction|usetx=no"},
	{
		name: "Join-Path", job: joinsPath, positions: "Path ChildPath AdditionalChildPath",
		parameters: provider + "Path|PSPath=value ChildPath=value AdditionalChildPath=value Resolve=no",
	},
	{
		name: "Split-Path", job: computes, positions: "Path",
		parameters: provider + "Path=value LiteralPath|PSPath|LP=value Qualifier NoQualifier Parent Leaf LeafBase Extension IsAbsolute Resolve=no",
	},

	{
		name: "Select-Object", aliases: "select", job: selects, positions: "Property",
		parameters: "InputObject=input Property=properties ExcludeProperty=value ExpandProperty=value Unique CaseInsensitive " +
			"First=value Last=value Skip=value SkipLast=value Index=value SkipIndex=value Wait",
	},
	{
		name: "Where-Object", aliases: "where ?", job: tests, positions: "Property Value",
		parameters: "InputObject=no FilterScript=block Property=properties Value=value Not Is IsNot " +
			"EQ|IEQ NE|INE GT|IGT GE|IGE LT|ILT LE|ILE Like|ILike NotLike|INotLike Match|IMatch NotMatch|INotMatch " +
			"Contains|IContains NotContains|INotContains In|IIn NotIn|INotIn " +
			"CEQ CNE CGT CGE CLT CLE CLike CNotLike CMatch CNotMatch CContains CNotContains CIn CNotIn",
	},
	{
		name: "ForEach-Object", aliases: "foreach %", job: iterates, positions: "Process",
		parameters: "InputObject=no Begin=block Process=block End=block RemainingScripts=no MemberName=value ArgumentList|Args=no " +
			"Parallel=no ThrottleLimit=no TimeoutSeconds=no AsJob=no UseNewRunspace=no WhatIf|wi=no Confirm|cf=no",
	},
	{name: "Sort-Object", windows: "sort", job: filters, positions: "Property", parameters: culture + "Stable Descending Unique Top=value Bottom=value"},
	{name: "Get-Unique", aliases: "gu", job: filters, parameters: "InputObject=input AsString OnType CaseInsensitive"},
	{name: "Group-Object", aliases: "group", job: groups, positions: "Property", parameters: culture + "NoElement AsHashTable|AHT=no AsString"},
	{
		name: "Measure-Object", aliases: "measure", job: counts, positions: "Property",
		parameters: "InputObject=input Property=properties Sum Average Maximum Minimum StandardDeviation AllStats Line Word Character IgnoreWhiteSpace",
	},
	{
		name: "Compare-Object", windows: "compare diff", job: compares, positions: "ReferenceObject DifferenceObject",
		parameters: "ReferenceObject=input DifferenceObject=input Property=properties SyncWindow=value ExcludeDifferent IncludeEqual " +
			"PassThru Culture=value CaseSensitive",
	},

	{name: "Format-Table", aliases: "ft", job: formats, positions: "Property", parameters: layout + "AutoSize RepeatHeader HideTableHeaders Wrap"},
	{name: "Format-List", aliases: "fl", job: formats, positions: "Property", parameters: layout},
	{name: "Format-Wide", aliases: "fw", job: formats, positions: "Property", parameters: layout + "AutoSize Column=value"},
	{name: "Out-String", job: computes, parameters: "InputObject=input Stream Width=value NoNewline"},
	{name: "Out-Host", aliases: "oh", job: computes, parameters: "InputObject=input Paging=no"},
	{name: "Out-Null", job: counts, parameters: "InputObject=input"},
	{
		name: "ConvertFrom-Json", job: computes, positions: "InputObject",
		parameters: "InputObject=input AsHashtable Depth=value NoEnumerate DateKind=value",
	},
	{
		name: "ConvertFrom-Csv", job: parsesCSV, positions: "InputObject Delimiter",
		parameters: "InputObject=input Delimiter=value UseCulture Header=value",
	},
	{
		name: "ConvertTo-Csv", job: serializes, positions: "InputObject Delimiter",
		parameters: "InputObject=input Delimiter=value UseCulture IncludeTypeInformation|ITI NoTypeInformation|NTI " +
			"QuoteFields|QF=value UseQuotes|UQ=value NoHeader",
	},
	{
		name: "ConvertTo-Json", job: serializes, positions: "InputObject",
		parameters: "InputObject=input Depth=value Compress EnumsAsStrings AsArray EscapeHandling=value",
	},

	{name: "Write-Output", aliases: "echo", windows: "write", job: prints, positions: "InputObject...", parameters: "InputObject=input NoEnumerate"},
	{
		name: "Write-Host", job: prints, positions: "Object...",
		parameters: "Object|Msg|Message=input NoNewline Separator=value ForegroundColor=value BackgroundColor=value",
	},
	{name: "Write-Warning", job: prints, positions: "Message", parameters: "Message|Msg=input"},
	{
		name: "Write-Error", job: prints, positions: "Message",
		parameters: "Message|Msg=input Category=value ErrorId=value RecommendedAction=value Exception=no ErrorRecord=no TargetObject=no " +
			"CategoryActivity|Activity=no CategoryReason|Reason=no CategoryTargetName|TargetName=no CategoryTargetType|TargetType=no",
	},
	{
		name: "Get-Member", aliases: "gm", job: formats, positions: "Name",
		parameters: "InputObject=input Name=value MemberType|Type=value View=value Static Force",
	},
	{
		name: "Get-Date", job: computes, positions: "Date",
		parameters: "Date|LastWriteTime=value Format=value UFormat=value AsUTC DisplayHint=value UnixTimeSeconds|UnixTime=value " +
			"Year=value Month=value Day=value Hour=value Minute=value Second=value Millisecond=value",
	},
	{name: "Start-Sleep", windows: "sleep", job: computes, positions: "Seconds", parameters: "Seconds=value Milliseconds|ms=value Duration|ts=value"},
	{
		name: "Get-Command", aliases: "gcm", job: findsCommand, positions: "Name",
		parameters: "Name=value CommandType|Type=value All TotalCount=value ListImported Verb=no Noun=no Module|PSSnapin=no ExcludeModule=no " +
			"FullyQualifiedModule=no Syntax=no ShowCommandInfo=no ArgumentList|Args=no ParameterName=no ParameterType=no " +
			"UseFuzzyMatching=no FuzzyMinimumDistance=no UseAbbreviationExpansion=no",
	},

	{
		name: "Remove-Item", aliases: "ri del erase rd", windows: "rm rmdir", job: removes, positions: "Path",
		parameters: paths + narrowing + provider + confirming + "Recurse Force Stream=no",
	},
	{name: "Set-Content", windows: "sc", job: replaces, positions: "Path Value", parameters: content},
	{name: "Add-Content", windows: "ac", job: appends, positions: "Path Value", parameters: content},
	{name: "Clear-Content", aliases: "clc", job: replaces, positions: "Path", parameters: paths + narrowing + provider + confirming + "Force Stream=no"},
	{
		name: "Out-File", job: replaces, positions: "Path Encoding",
		parameters: confirming + "Path|FilePath=path LiteralPath|PSPath|LP=path InputObject=input Encoding=value Append Force " +
			"NoClobber|NoOverwrite Width=value NoNewline",
	},
	{
		name: "Tee-Object", windows: "tee", job: tees, positions: "Path",
		parameters: "Path|FilePath=path LiteralPath|PSPath|LP=path InputObject=input Append Encoding=value Variable=no",
	},
	{
		name: "New-Item", aliases: "ni", job: creates, positions: "Path",
		parameters: provider + confirming + "Path=path Name=value ItemType|Type=value Value|Target=value Force",
	},
	{name: "New-Item", windows: "mkdir md", job: makesFolder, positions: "Path", parameters: provider + confirming + "Path=path Name=value Force"},
	{
		name: "Copy-Item", aliases: "copy cpi", windows: "cp", job: copies, positions: "Path Destination",
		parameters: paths + narrowing + provider + confirming + "Destination=path Force Recurse PassThru Container=no FromSession=no ToSession=no",
	},
	{
		name: "Move-Item", aliases: "move mi", windows: "mv", job: moves, positions: "Path Destination",
		parameters: paths + narrowing + provider + confirming + "Destination=path Force PassThru",
	},
	{
		name: "Rename-Item", aliases: "ren rni", job: renames, positions: "Path NewName",
		parameters: paths + provider + confirming + "NewName=value Force PassThru",
	},

	// These never pass and are described roughly, so only their usual parameters are listed.
	{name: "Invoke-WebRequest", aliases: "iwr", job: fetches, positions: "Uri", parameters: request},
	{name: "Invoke-RestMethod", aliases: "irm", job: fetches, positions: "Uri", parameters: request},
	{name: "Invoke-Expression", aliases: "iex", job: evaluates, positions: "Command", parameters: "Command=value"},
}
