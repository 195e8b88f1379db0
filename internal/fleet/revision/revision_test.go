package revision

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// shell runs a script in a new repository, beside one named formula, and stays where the script ends.
func shell(t *testing.T, script string) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "config"))
	t.Chdir(t.TempDir())
	out, err := exec.CommandContext(t.Context(), "sh", "-ec", `
		git config --global user.name t; git config --global user.email t@example.com
		git config --global protocol.file.allow always; git config --global init.defaultBranch main
		put() { mkdir -p "$(dirname "$1")"; printf "$2" >"$1"; }
		commit() { git add -A; git commit -qm change; }
		git init -q formula; cd formula; put init.sls formula; commit; cd ..
		git init -q tree; cd tree; put salt/top.sls old; commit
		`+script+`
		printf '\n%s' "$PWD"`).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Chdir(string(out[strings.LastIndexByte(string(out), '\n')+1:]))
}

func open(t *testing.T, name string) *Revision {
	t.Helper()
	r, err := Open(t.Context(), ".", Name{Own: name})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func TestTheRevisionIsWhole(t *testing.T) {
	const add = "git submodule -q add ../formula salt/vendor; commit;"
	const lfs = `put .gitattributes '*.bin filter=lfs'; put salt/a.bin pointer; commit
		git config filter.lfs.smudge 'cat; test -n "$GIT_LFS_SKIP_SMUDGE" || echo downloaded'; git config filter.lfs.clean 'sed s/content.*/pointer/';`
	for name, c := range map[string]struct{ script, root, file, want string }{
		"an ignored folder":       {"put .gitignore local; put salt/local/a.sls private", "salt", "local/a.sls", "private"},
		"ignored since":           {"put salt/local/a.sls old; commit; git rm -qr salt/local; put .gitignore local; put salt/local/b.sls private", "salt", "local/b.sls", "private"},
		"an ignored link":         {"put .gitignore roots; ln -s salt roots; put salt/top.sls new", "roots", "top.sls", "old"},
		"an absolute link":        {`ln -s "$PWD/salt" roots; commit; put salt/top.sls new`, "roots", "top.sls", "old"},
		"a link that was turned":  {"put other/top.sls new; ln -s salt roots; commit; ln -sfn other roots", "roots", "top.sls", "old"},
		"a second repository":     {"put ../formula/init.sls edited", "../formula", "init.sls", "formula"},
		"an ignored repository":   {"git clone -q ../formula pillar; put .gitignore pillar; put pillar/init.sls edited", "pillar", "init.sls", "formula"},
		"a submodule that moved":  {add + "git mv salt/vendor salt/moved", "salt", "vendor/init.sls", "formula"},
		"a submodule that went":   {add + "git rm -q salt/vendor", "salt", "vendor/init.sls", "formula"},
		"a submodule as the root": {add + "cd salt/vendor; put init.sls newer; commit; cd ../..", "salt/vendor", "init.sls", "formula"},
		"its own attributes":      {`put .gitattributes '*.conf eol=crlf'; put salt/a.conf 'a\n'; commit; put .gitattributes '*.conf eol=lf'`, "salt", "a.conf", "a\r\n"},
		"stale line ends":         {`put .gitattributes '*.conf eol=crlf'; put salt/a.conf 'a\n'; commit`, "salt", "a.conf", "a\n"},
		"a pointer":               {lfs, "salt", "a.bin", "pointer"},
		"a pulled file":           {lfs + "put salt/a.bin 'content of a'", "salt", "a.bin", "content of a"},
		"a hook's variables":      {"cd salt; put top.sls new", ".", "top.sls", "old"},
	} {
		t.Run(name, func(t *testing.T) {
			shell(t, c.script)
			t.Setenv("GIT_DIR", ".git")
			t.Setenv("GIT_INDEX_FILE", ".git/index")
			r := open(t, "HEAD")
			if got, err := os.ReadFile(filepath.Join(r.Locate(c.root), c.file)); string(got) != c.want || metError(r) != nil {
				t.Errorf("got %q, %v, %v", got, err, metError(r))
			}
		})
	}
}

func TestASubmoduleThatTheCloneLacksFailsOnlyWhatHoldsIt(t *testing.T) {
	shell(t, `git submodule -q add ../formula vendor; ln -s ../vendor salt/linked; put pillar/top.sls ''; commit; git rm -q vendor; commit
		git clone -q . ../clone; cd ../clone`)
	r := open(t, "HEAD~")
	r.Locate("pillar")
	if metError(r) != nil {
		t.Error(metError(r))
	}
	r.Locate("salt")
	if metError(r) == nil {
		t.Error("salt/linked is empty, and nothing says so")
	}
}

func TestAPartialCloneFetchesOnce(t *testing.T) {
	shell(t, `for i in 1 2 3 4; do put salt/$i old$i; done; commit; git rm -q salt/?; commit
		git config uploadpack.allowFilter true; git clone -q --filter=blob:none "file://$PWD" ../clone; cd ../clone`)
	packs := func() int {
		all, _ := filepath.Glob(".git/objects/pack/*.pack")
		return len(all)
	}
	before := packs()
	open(t, "HEAD~")
	if packs() != before+1 {
		t.Errorf("%d fetches", packs()-before)
	}
}

func metError(r *Revision) error {
	_, err := r.Met()
	return err
}
