package policy

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
)

// mostDropIns bounds the files of a policy.d, which the hook reads at every call.
const mostDropIns = 100

// LoadManaged is [Load] for the organisation's policy alone.
func LoadManaged(env environ.Env) (*Policy, error) {
	return merge(managedLayers(Sources{Env: env}), "")
}

// managedLayers reads the organisation's policy. Where there is none, that costs one failed lstat for each folder.
func managedLayers(sources Sources) []*Layer {
	if sources.alone() {
		return nil
	}
	var layers []*Layer
	for _, dir := range environ.ManagedDirs() {
		if !isPresent(dir) {
			continue
		}
		paths, err := managedFiles(dir)
		for _, path := range paths {
			layers = append(layers, managedLayer(sources, path, err))
		}
		if err != nil && paths == nil {
			layers = append(layers, &Layer{Origin: Managed, Path: dir, Fault: notManaged(err)})
		}
	}
	return layers
}

// isPresent takes a link that leads nowhere for a file: what it tightened would be lost.
func isPresent(path string) bool {
	_, err := os.Lstat(path)
	return !files.Missing(err)
}

// managedFiles returns policy.toml and then the files of policy.d by name, and why the list cannot be relied on, if so.
func managedFiles(dir string) (paths []string, _ error) {
	err := files.OnlyRootWrites(dir)
	if main := filepath.Join(dir, "policy.toml"); isPresent(main) {
		paths = append(paths, main)
	}
	dropIns := filepath.Join(dir, "policy.d")
	if !isPresent(dropIns) {
		return paths, err
	}
	entries, listErr := os.ReadDir(dropIns)
	count := 0
	for _, entry := range entries {
		// Editors and package managers leave other files beside them.
		if name := entry.Name(); name[0] == '.' || !strings.EqualFold(filepath.Ext(name), ".toml") {
			continue
		}
		if count++; count > mostDropIns {
			return paths, fmt.Errorf("%s has more than the limit of %d files", dropIns, mostDropIns)
		}
		paths = append(paths, filepath.Join(dropIns, entry.Name()))
	}
	return paths, cmp.Or(err, listErr, files.OnlyRootWrites(dropIns))
}

// managedLayer reads one file. If others than root could have written it, it keeps its restrictions alone.
func managedLayer(sources Sources, path string, folderErr error) *Layer {
	l := &Layer{Origin: Managed, Path: path, Trust: Trusted}
	l.read(sources)
	if err := cmp.Or(folderErr, files.OnlyRootWrites(path)); err != nil {
		l.Trust, l.Fault, l.permissions = Untrusted, notManaged(err), permissions{}
	}
	return l
}

func notManaged(cause error) error {
	return errors.New("the organisation's policy cannot be relied on: " + cause.Error())
}
