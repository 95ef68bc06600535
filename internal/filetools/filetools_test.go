package filetools_test

import (
	"testing"

	"github.com/rocheck/rocheck/internal/effect/effecttest"
)

func expect(t *testing.T, want map[string]string) {
	t.Helper()
	effecttest.Expect(t, effecttest.Project(t,
		"a", "b", "b.~2~", ".env", "src/main.go", "src/sub/x", "docs/guide.md", "docs/old/empty/", "empty/",
		"manual -> docs", "guide -> docs/guide.md", "mirror/main.go -> ../a", "mirror/kept", "linked/key -> ../.env",
	), want)
}

func TestRemove(t *testing.T) {
	expect(t, map[string]string{
		"rm -f a missing":             "delete a, delete missing",
		"rm -rf src":                  "delete src",
		"rm src -rf":                  "delete src",
		"rm --rec src":                "unknown, delete src?",
		"rm -d src":                   "rmdir src",
		"rm -r manual":                "delete manual",
		"rm -r manual/":               "delete docs",
		"unlink guide":                "delete guide",
		"rmdir empty":                 "rmdir empty",
		"rmdir src a":                 "list src, list a",
		"rmdir -p docs/old/empty":     "rmdir docs/old/empty, rmdir docs/old",
		"rm src/sub/x; rmdir src/sub": "delete src/sub/x, rmdir src/sub",
	})
}

func TestCreate(t *testing.T) {
	expect(t, map[string]string{
		"mkdir new":             "mkdir new",
		"mkdir -p docs/x/y src": "mkdir docs/x, mkdir docs/x/y, list src",
		"mkdir -p manual/x/":    "mkdir docs/x",
		"mkdir -p x/../y":       "mkdir x, mkdir y",
		"mkdir new -p":          "mkdir new, mkdir -p",
		"mkdir -m 1777 new":     "mkdir new",
		"touch guide new":       "touch docs/guide.md, touch new",
		"touch -h guide":        "touch guide",
		"touch -c -r a new":     "list a, list new",
		"tee a /dev/null":       "replace a",
		"tee -a guide":          "append docs/guide.md",
		"truncate -s 0 a":       "replace a",
		"install -d docs/x src": "mkdir docs/x, touch src",
	})
}

func TestAttributes(t *testing.T) {
	expect(t, map[string]string{
		"chmod +x guide":        "touch docs/guide.md",
		"chmod -w a":            "touch a",
		"chmod -R go-r src a":   "touch-tree src, touch a",
		"chmod --reference=a b": "list a, touch b",
		"chmod -RL 755 src":     "unknown, touch-tree src",
		"chmod 0755 a":          "touch a",
		"chmod u+x,g-s a":       "touch a",
		"chmod 4755 a":          "privilege a",
		"chmod -w+s a":          "privilege a",
		"chown -h me guide":     "privilege guide",
	})
}

func TestCopy(t *testing.T) {
	expect(t, map[string]string{
		"cp a new":                        "read a, copy new",
		"cp a b docs":                     "read a, copy docs/a, read b, copy docs/b",
		"cp -t manual a":                  "read a, copy docs/a",
		"cp a guide":                      "read a, copy docs/guide.md",
		"cp --remove-destination a guide": "read a, copy guide",
		"cp -P guide new":                 "list guide, link new",
		"cp -l a new":                     "read a, link new",
		"cp -n a b":                       "read a, list b",
		"cp -n -i a b":                    "read a, copy b",
		"cp -b b a":                       "read b, copy a~, copy a",
		"cp -b a b":                       "read a, copy b.~3~, copy b",
		"cp --backup=simple -S .old a b":  "read a, copy b.old, copy b",
		"cp -S a b":                       "unknown",
		"cp --parents src/sub/x docs":     "read src/sub/x, mkdir docs/src, mkdir docs/src/sub, copy docs/src/sub/x",
		"cp src new":                      "list src",
		"cp -R src new/":                  "read src, copy new",
		"cp -R src docs":                  "read src, copy docs/src",
		"cp -R src/ docs":                 "read src, copy docs/src, copy docs/main.go, copy docs/sub",
		"cp -R src/. mirror":              "read src, copy a, copy mirror/sub",
		"cp -RT src docs":                 "read src, copy docs/main.go, copy docs/sub",
		"cp -RL linked new":               "read linked, read .env!, copy new",
		"cp .env new; cat new":            "read .env!, copy new, read new!",
		"mkdir new; cp a new/":            "mkdir new, read a, copy new/a",
		"mkdir new; cp a new":             "mkdir new, read a, copy new, copy new/a",
		"touch src/y; cp -R src/. empty":  "touch src/y, read src, copy empty/main.go, copy empty/sub, copy empty/y",
		"install -D a x/y":                "read a, mkdir x, copy x/y",
		"install a guide":                 "read a, copy guide",
	})
}

func TestMoveAndLink(t *testing.T) {
	expect(t, map[string]string{
		"mv a new":           "read a, move new, delete a",
		"mv .env docs":       "read .env!, move docs/.env!, delete .env!",
		"mv a guide":         "read a, move guide, delete a",
		"mv a manual":        "read a, move docs/a, delete a",
		"mv guide new":       "list guide, move new, delete guide",
		"mv src/ new/":       "read src, move new, delete src",
		"mv -T src empty":    "read src, move empty, delete src",
		"mv -bT src docs":    "read src, copy docs~, delete docs, move docs, delete src",
		"mv -n a b":          "list b",
		"mv -nf a b":         "read a, move b, delete a",
		"ln -s ../a docs":    "link docs/a",
		"ln -s src/main.go":  "link main.go",
		"ln -sf src manual":  "link docs/src",
		"ln -sfn src manual": "link manual",
		"ln .env new":        "read .env!, link new",
	})
}
