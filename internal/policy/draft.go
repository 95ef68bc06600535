package policy

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/internal/judge"
)

// DraftUser returns the layer that the user's policy would be with this content.
func DraftUser(sources Sources, content []byte) *Layer {
	l := &Layer{Origin: User, Path: sources.UserFile()}
	l.draft(sources, content)
	return l
}

// DraftProject returns the layer that the policy in the project's root would be with this content.
func DraftProject(sources Sources, content []byte) *Layer {
	l := &Layer{Origin: Project, Path: filepath.Join(sources.Root, ProjectFile), Dir: sources.Root}
	if l.draft(sources, content); l.Loosens() {
		l.recall(sources)
	}
	return l
}

func (l *Layer) draft(sources Sources, content []byte) {
	if len(content) > largestFile {
		l.Fault = fmt.Errorf("%s would be larger than the limit of %d MiB", l.Path, largestFile>>20)
		return
	}
	l.decode(content, sources)
}

// With returns the policy that there would be with further layers. Each takes the place of any from the same file.
func (p *Policy) With(root string, drafts ...*Layer) (*Policy, error) {
	layers, isLower := slices.Clone(p.Layers), func(l *Layer) bool { return l.Origin != Managed }
	for _, draft := range drafts {
		switch i := slices.IndexFunc(layers, func(l *Layer) bool { return l.Path == draft.Path }); {
		case i >= 0:
			layers[i] = draft
		case draft.Origin == User:
			layers = slices.Insert(layers, len(slices.DeleteFunc(slices.Clone(layers), isLower)), draft)
		default:
			layers = append(layers, draft)
		}
	}
	return merge(layers, root)
}

// Tasks returns those that the file lists, whether or not they are in force.
func (l *Layer) Tasks() []judge.Task {
	return l.permits.Tasks
}
