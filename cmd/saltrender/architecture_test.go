package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/saltrender/saltrender/"

// repository is the files of the module, from its top.
var repository = os.DirFS("../..")

// filesEndingIn lists those of the repository, without test data and what builds leave behind.
func filesEndingIn(t *testing.T, suffix string) (names []string) {
	t.Helper()
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if base := path.Base(name); name != "." && err == nil && entry.IsDir() && (base[0] == '.' || base == "testdata" || name == "dist") {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, suffix) {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d files ending in %s: %v", len(names), suffix, err)
	}
	return names
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// layers is the row of each package in the table of docs/architecture.md, counted from 1.
type layers map[string]int

func readLayers(t *testing.T) layers {
	t.Helper()
	_, section, _ := strings.Cut(readFile(t, "docs/architecture.md"), "## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	rows := layers{}
	for i, row := range regexp.MustCompile(`(?m)^\| [^|]*`).FindAllString(section, -1) {
		for _, name := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(row, -1) {
			rows[name[1]] = i
		}
	}
	return rows
}

// of is the row of a folder, or else of the nearest one that holds it, or 0.
func (l layers) of(folder string) int {
	name := strings.TrimPrefix(folder, "internal/")
	for l[name] == 0 && name != "." {
		name = path.Dir(name)
	}
	return l[name]
}

func TestImportsRunOneWay(t *testing.T) {
	rows := readLayers(t)
	for _, name := range filesEndingIn(t, ".go") {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		folder := path.Dir(name)
		file, err := parser.ParseFile(token.NewFileSet(), name, readFile(t, name), parser.ImportsOnly)
		if err != nil || rows.of(folder) == 0 {
			t.Fatalf("%s is in no row of the table, or does not parse: %v", name, err)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if own, isOurs := strings.CutPrefix(imported, module); isOurs && rows.of(own) > rows.of(folder) {
				t.Errorf("%s imports %s, which is in a later row", name, own)
			}
			if imported == "gopkg.in/yaml.v3" && folder != "internal/format/yamlio" {
				t.Errorf("%s imports yaml.v3, which is for yamlio alone", name)
			}
		}
	}
}

func TestTableNamesOnlyPackagesThatExist(t *testing.T) {
	for name := range readLayers(t) {
		_, public := fs.Stat(repository, name)
		_, internal := fs.Stat(repository, "internal/"+name)
		if public != nil && internal != nil {
			t.Errorf("there is no package %s", name)
		}
	}
}

func TestPublicAPIShowsNothingInternal(t *testing.T) {
	internal := map[string]bool{}
	for _, name := range filesEndingIn(t, ".go") {
		if strings.HasPrefix(name, "internal/") {
			internal[path.Base(path.Dir(name))] = true
		}
	}
	public := []string{"renderer", "renderer/highstate", "pillar", "filters"}
	for _, folder := range public {
		delete(internal, path.Base(folder))
	}
	comment, qualified := regexp.MustCompile(`(?m)^ .*|//.*`), regexp.MustCompile(`\b([a-z]+)\.[A-Z]\w*`)
	for _, folder := range public {
		page, err := exec.CommandContext(t.Context(), "go", "doc", "-all", module+folder).Output()
		if err != nil {
			t.Fatalf("go doc of %s: %v", folder, err)
		}
		for _, name := range qualified.FindAllStringSubmatch(comment.ReplaceAllString(string(page), ""), -1) {
			if internal[name[1]] {
				t.Errorf("%s shows %s", folder, name[0])
			}
		}
	}
}
