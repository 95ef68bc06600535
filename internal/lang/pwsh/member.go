package pwsh

import (
	"path"

	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/reason"
)

// plainProperties hold plain data in every object that a cmdlet of the table yields. Other properties, such as
// Parent, lead to further files.
const plainProperties = "Attributes BaseName CommandType Context Count CreationTime CreationTimeUtc DirectoryName Exists Extension " +
	"Filename FullName IsReadOnly LastAccessTime LastWriteTime LastWriteTimeUtc Length Line LineNumber LinkTarget LinkType Matches " +
	"Message Mode Name Path Pattern ProviderPath PSChildName PSIsContainer PSPath Source Target UnixMode Version"

// innerProperties hold objects that lie in the project if their owner does.
const innerProperties = "Directory Exception Group"

// plainMethods only compute a result, on anything but a file. On a file, Replace moves it. A method that stores its
// arguments, as Insert does, must not be listed, since it could put files into a table that counts as data.
const plainMethods = "AddDays AddHours AddMilliseconds AddMinutes AddMonths AddSeconds AddYears CompareTo Contains ContainsKey EndsWith " +
	"Equals GetEnumerator IndexOf LastIndexOf PadLeft PadRight Replace Split StartsWith Substring Subtract ToCharArray " +
	"ToLocalTime ToLower ToLowerInvariant ToShortDateString ToString ToUniversalTime ToUpper ToUpperInvariant Trim TrimEnd TrimStart"

// staticMembers returns the members of a type that only compute data.
func staticMembers(typeName string) string {
	switch typeName {
	case "math":
		return "Abs Ceiling Floor Log Log10 Max Min PI Pow Round Sqrt Truncate"
	case "string":
		return "Concat Empty Format IsNullOrEmpty IsNullOrWhiteSpace Join"
	case "regex", "text.regularexpressions.regex":
		return "Escape IsMatch Match Matches Replace Split Unescape"
	case "datetime":
		return "Now Parse Today UtcNow"
	case "io.path":
		return "Combine GetDirectoryName GetExtension GetFileName GetFileNameWithoutExtension"
	case "environment":
		return "NewLine"
	}
	return ""
}

func (r *runner) member(node *syntax.Member) value {
	of := anyData()
	static, isStatic := node.Of.(*syntax.Type)
	if !isStatic {
		of = r.evaluate(node.Of)
	}
	for _, argument := range node.Arguments {
		r.evaluate(argument)
	}
	switch {
	case isStatic && !isOneOfAnyCase(node.Name, staticMembers(static.Name)):
		r.Report(reason.UnsupportedSyntax.At(node.Span(), "%s::%s is not among the members of .NET that only compute", r.typed(static.Span()), node.Name))
		return value{}
	case isStatic:
		return anyData()
	case node.Called:
		return r.method(of, node.Name, node.Span())
	}
	return r.property(of, node.Name, node.Span())
}

func (r *runner) method(of value, name string, at reason.Span) value {
	switch {
	case isOneOfAnyCase(name, "GetType"):
		return value{shape: objects}
	case isOneOfAnyCase(name, "ToString"), isOneOfAnyCase(name, plainMethods) && of.shape == data:
		return anyData()
	case isOneOfAnyCase(name, plainMethods) && !isOneOfAnyCase(name, "GetEnumerator") && (of.shape == objects || !isOneOfAnyCase(name, "Replace")):
		return anyData()
	}
	r.Report(reason.UnsupportedSyntax.At(at, "the method %s may do more than compute a result", name))
	return value{}
}

func (r *runner) property(of value, name string, at reason.Span) value {
	if !of.isOne() { // a property of nothing is $null
		of = of.atMost(optional)
	}
	switch {
	case of.shape == data && !isOneOfAnyCase(name, "PSDrive PSProvider"): // Get-Content attaches these two to each line
		return anyData()
	case isOneOfAnyCase(name, innerProperties):
		return value{}
	case !isOneOfAnyCase(name, plainProperties):
		r.Report(reason.UnsupportedSyntax.At(at, "rocheck does not follow the property %s, which may lead outside the project", name))
		return value{}
	case of.shape == mixed: // it may be a table, with anything under that name
		return value{}
	case of.shape == files && isOneOfAnyCase(name, "FullName"), of.shape == objects && isOneOfAnyCase(name, "Path ProviderPath"):
		return of.asData()
	case of.shape == files && isOneOfAnyCase(name, "Name"):
		return of.mapTexts(path.Base)
	}
	return anyData()
}

// properties judges what Select-Object and its like are told to take from each
// item: names, patterns, blocks and calculated properties. It returns their shape.
func (r *runner) properties(node syntax.Node, of value) value {
	all := anyData()
	switch node := node.(type) {
	case *syntax.List:
		for _, item := range node.Items {
			all = all.or(r.properties(item, of))
		}
	case *syntax.Block:
		all = r.block(node, of.item())
	case *syntax.Table:
		for i, key := range node.Keys {
			if block, isBlock := node.Values[i].(*syntax.Block); isBlock {
				all = all.or(r.block(block, of.item()))
			} else if v := r.captured(node.Values[i]); abbreviates(key, "expression") {
				all = all.or(r.namedProperties(v, of, node.Values[i].Span()))
			} else {
				r.needData(v, node.Values[i].Span())
			}
		}
	default:
		all = r.namedProperties(r.evaluate(node), of, node.Span())
	}
	return all.forget()
}

func (r *runner) namedProperties(names, of value, at reason.Span) value {
	if r.needData(names, at); of.shape != data && !names.known {
		r.Report(reason.UnknownValue.At(at, "rocheck cannot tell which property this is"))
	}
	all := anyData()
	for _, name := range names.texts {
		if name == "*" && of.shape == files {
			return value{}
		}
		all = all.or(r.property(of, name, at).forget())
	}
	return all
}

// needData reports a finding unless a value is plain data. It is for values that a command looks
// into, or converts to another type.
func (r *runner) needData(v value, at reason.Span) {
	if v.shape != data {
		r.Report(reason.UnknownValue.At(at, "this may hold files or other objects, whose properties lead outside the project").
			WithHint("pick properties first, as with Select-Object Name, Length"))
	}
}
