package gitsafety

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

// attributeFiles holds the attributes files that git may read for a command. rocheck does not work out which paths a
// line matches. A filter or a driver counts if any of the files names it.
type attributeFiles struct {
	texts   []string
	unknown bool // git may take attributes from a place that was not read
}

// mention reports whether a word in some file ends in an attribute. Only the end is checked, since a quoted pattern
// needs no space after it. A value may hold any character except those in ends.
func (f *attributeFiles) mention(attribute string) bool {
	const ends = " \t\r\n\x00"
	for _, text := range f.texts {
		for _, after := range strings.Split(text, attribute)[1:] {
			if after == "" || strings.IndexByte(ends, after[0]) >= 0 {
				return true
			}
		}
	}
	return false
}

// mayUseDriver reports whether a file that the command compares may have a diff driver. History has paths that the
// index lacks, so for a command that reads history, the attributes of every folder count.
func (v *visit) mayUseDriver(name string) bool {
	onlyTracked := v.is("diff") && !v.isCached() && (len(v.Operands) == 0 || v.Operands[0].AfterDashes)
	return name == "default" || v.mayHaveAttribute("diff="+name, !onlyTracked)
}

// filtersAnyPath reports whether the command may filter files that are neither tracked nor its operands.
func (c command) filtersAnyPath() bool {
	return c.is("add", "apply")
}

// mayFilter reports whether the command may pass a file of the work tree through the filter with this name.
func (v *visit) mayFilter(name string) bool {
	if !v.comparesWorkTree() || v.repo.Top == "" && v.needsWorkTree() {
		return false
	}
	return v.mayHaveAttribute("filter="+name, v.filtersAnyPath()) && !v.comparesOnlyCommits()
}

// mayHaveAttribute reports whether git may give an attribute, such as filter=lfs, to a tracked
// file or an operand. With anyPath it answers for every name in the work tree.
func (v *visit) mayHaveAttribute(attribute string, anyPath bool) bool {
	if v.attributes == nil {
		v.attributes = map[bool]*attributeFiles{}
	}
	if v.attributes[anyPath] == nil {
		v.attributes[anyPath] = v.readAttributes(anyPath)
	}
	found := v.attributes[anyPath]
	return found.unknown || found.mention(attribute) || v.added && attribute != "filter=lfs"
}

func (v *visit) readAttributes(anyPath bool) *attributeFiles {
	paths, known := v.attributePaths(anyPath)
	texts, whole := v.repo.ReadAttributes(paths)
	return &attributeFiles{texts: texts, unknown: !known || !whole}
}

func (v *visit) attributePaths(anyPath bool) (paths []string, known bool) {
	if v.takesAttributesElsewhere(anyPath) {
		return nil, false
	}
	if paths, known = v.repo.AttributeFiles(v.ctx); !known {
		return nil, false
	}
	for _, operand := range v.Operands { // an operand need not be tracked, or even inside the work tree
		paths = append(paths, v.attributesOnTheWay(operand.Text)...)
	}
	if !anyPath {
		return paths, true
	}
	found, known := v.findAttributes()
	return append(paths, found...), known
}

// attributesOnTheWay returns the attributes files of the folders that lead to an operand. Some commands follow the
// operand as it is spelt, so that a/../b gets the attributes of a.
func (v *visit) attributesOnTheWay(operand string) []string {
	var paths []string
	named := world.Locate(v.site.Dir, operand)
	for _, file := range slices.Compact([]string{named, path.Clean(named), v.disk().Resolve("/", named)}) {
		from := 0
		if !path.IsAbs(operand) && strings.HasPrefix(file, v.repo.Top+"/") {
			from = len(v.repo.Top)
		}
		for i := from; i < len(file); i++ {
			if file[i] == '/' {
				paths = append(paths, file[:i+1]+gitprobe.AttributesFile)
			}
		}
	}
	return paths
}

// takesAttributesElsewhere reports whether git may read attributes from a commit, or from folders that neither the index nor an operand leads to.
func (v *visit) takesAttributesElsewhere(anyPath bool) bool {
	switch config := v.repo.Config; {
	case v.comparesPaths() && slices.ContainsFunc(v.operandPaths(), v.disk().IsFolder):
		return true
	case v.repo.Top == "": // git then resolves paths from the current folder, and some versions read a bare repository's HEAD
		return anyPath || v.repo.GitDir == "" || config.Get("core.bare").Value != "false"
	}
	return v.repo.Base() != v.repo.Top && (anyPath || !v.needsWorkTree())
}

// findAttributes lists the attributes files of the whole work tree, including ignored folders. It includes the git
// folder too, since a commit that was put together without git add can name files there.
func (v *visit) findAttributes() (paths []string, known bool) {
	count := 0
	err := v.disk().Walk(v.repo.Top, func(path string, entry world.Entry, err error) error {
		switch count++; {
		case err != nil:
			return err
		case count > maxNames || v.ctx.Err() != nil:
			return errTooMany
		case strings.EqualFold(entry.Name, gitprobe.AttributesFile):
			paths = append(paths, path)
		case entry.IsLink() && v.disk().IsFolder(path):
			if !world.Within(v.repo.Top, v.disk().Resolve("/", path)) {
				return gitprobe.ErrEnough // the link leads where this walk does not go
			}
		}
		return nil
	})
	return paths, err == nil
}
