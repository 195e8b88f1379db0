package setup

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// checkout is the files of a repository. Its paths have slashes, and start from its top.
type checkout struct {
	fs.FS
	files []string // the likeliest to be in use first
}

var (
	// sample matches the folders of tests, examples and documents.
	sample = memo.Regexp(`(?i)(^|/)(t|_?tests?|docs?|documentation|[^/]*(example|sample|kitchen)[^/]*)/`)
	// production matches the names of the environment that most minions have.
	production = memo.Regexp(`(^|/)(base|prod|production)/`)
)

func readCheckout(fsys fs.FS) (*checkout, error) {
	c := &checkout{FS: fsys}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && name == ".":
			return err
		case err != nil:
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || entry.Name() == "site-packages"):
			return fs.SkipDir
		case entry.Type().IsRegular():
			c.files = append(c.files, name)
		}
		return nil
	})
	ranks := map[string][]int{}
	for _, name := range c.files {
		ranks[name] = []int{count(sample().MatchString(name)), strings.Count(name, "/"), count(!production().MatchString(name))}
		if path.Base(name) == "top.sls" {
			// A small tree beside the main one only sets up its master, or the like.
			ranks[name] = append(ranks[name], -len(c.below(path.Dir(name), ".sls")))
		}
	}
	slices.SortStableFunc(c.files, func(a, b string) int { return slices.Compare(ranks[a], ranks[b]) })
	return c, err
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (c *checkout) has(name string) bool {
	_, err := fs.Stat(c, name)
	return err == nil
}

// text is empty for a file that cannot be read, which a render will report.
func (c *checkout) text(name string) string {
	data, _ := fs.ReadFile(c, name)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func holds(folder, name string) bool { return folder == "." || strings.HasPrefix(name+"/", folder+"/") }

// below lists the files in a folder that have one of some extensions.
func (c *checkout) below(folder string, extensions ...string) []string {
	return slices.DeleteFunc(slices.Clone(c.files), func(name string) bool {
		return !holds(folder, name) || !slices.Contains(extensions, path.Ext(name))
	})
}

func isPillar(name string) bool { return strings.Contains(strings.ToLower(name), "pillar") }

// tops is the likeliest folders of the states' top file and of the pillar's. Either may be empty.
func (c *checkout) tops() (states, pillar string) {
	for _, name := range c.files {
		switch {
		case path.Base(name) != "top.sls":
		case isPillar(name):
			pillar = cmp.Or(pillar, path.Dir(name))
		case !sample().MatchString(name):
			states = cmp.Or(states, path.Dir(name))
		}
	}
	return states, pillar
}

// serves reports whether one of some roots has an SLS, or a folder, of a dotted name.
func (c *checkout) serves(roots []string, sls string) bool {
	name := strings.ReplaceAll(sls, ".", "/")
	return slices.ContainsFunc(roots, func(root string) bool { return c.has(path.Join(root, name+".sls")) || c.has(path.Join(root, name)) })
}

var (
	listItem     = memo.Regexp(`(?m)^\s*-\s+['"]?(\w[\w.\-/]*)['"]?\s*(?:#.*)?$`)
	flowList     = memo.Regexp(`:\s+\[([\w.\-/,'" ]*)\]`)
	includeBlock = memo.Regexp(`(?m)^include:.*(?:\n[ \t]*(?:(?:[#-]|\{[%#{]).*|$))*`)
	importedTop  = memo.Regexp(`\{%-?\s*(?:from|import|import_yaml)\s+['"](\w[\w-]*)/`)
)

// listedNames is the SLS names that a top file or an include writes out, in every branch.
func listedNames(text string) (names []string) {
	for _, match := range listItem().FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	for _, match := range flowList().FindAllStringSubmatch(text, -1) {
		names = append(names, strings.FieldsFunc(match[1], func(r rune) bool { return strings.ContainsRune(`,'" `, r) })...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '.' })
}
