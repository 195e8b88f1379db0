package highstate_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
	"github.com/saltrender/saltrender/renderer"
)

// secret is outside the roots. It reads as an SLS, as pillar, as options and as a template alike.
const secret = "s3cret: test.nop"

// preview is all that a run shows of the repository in dir/repo, and every failure.
func preview(t *testing.T, dialect, dir string) (shown string, err error) {
	repo := filepath.Join(dir, "repo")
	r, err := session.NewRenderer(session.Options{
		Dialect: dialect, ConfigDir: repo,
		FileRoots:   []fileroots.Root{{Path: filepath.Join(repo, "salt")}},
		PillarRoots: []fileroots.Root{{Path: filepath.Join(repo, "pillar")}},
	})
	if err != nil {
		return treetest.Report(err), err
	}
	session, err := r.NewSession(t.Context(), session.Minion{})
	if err != nil {
		t.Fatal(err)
	}
	pillarErr := session.LoadPillar()
	result, err := session.Compile("t")
	files, _ := result.Files()
	for _, file := range files {
		shown, err = shown+file.Contents, errors.Join(err, file.Err)
	}
	high, _ := renderer.GoValue(result.High())
	data, _ := session.RenderFile(&source.File{Text: "{{ opts }}"})
	err = errors.Join(pillarErr, err)
	return fmt.Sprint(shown, high, data, treetest.Report(err)), err
}

func TestNothingOutsideTheRootsIsRead(t *testing.T) {
	// Each reads FOLDER/s.sls, and so shows the secret if FOLDER is within the roots.
	readers := []string{
		"{% include 'FOLDER/s.sls' %}",
		"{% include 'FOLDER/s.sls' ignore missing %}",
		"{% extends 'FOLDER/s.sls' %}",
		"{% import 'FOLDER/s.sls' as s %}{{ s }}",
		"{% import_text 'FOLDER/s.sls' as s %}{{ s }}",
		"{% import_yaml 'FOLDER/s.sls' as s %}{{ s | json }}",
		"{{ salt['cp.get_file_str']('salt://FOLDER/s.sls') }}",
		"{{ salt['slsutil.renderer']('salt://FOLDER/s.sls') | json }}",
		"{{ salt['cp.get_file_str']('ROOT/FOLDER/s.sls') }}",
		"{{ salt['cp.get_file_str']('file://ROOT/FOLDER/s.sls') }}",
		"{{ salt['slsutil.renderer']('ROOT/FOLDER/s.sls') | json }}",
		"include: [FOLDER/s]",
		"/f: {file.managed: [{source: 'salt://FOLDER/s.sls'}]}",
		"/f: {file.managed: [{source: 'salt://FOLDER/s.sls'}, {template: jinja}]}",
		"/f: {file.recurse: [{source: 'salt://FOLDER'}]}",
	}
	top := treetest.Tree{
		"outside/s.sls": secret, "repo/.git/s.sls": secret, "repo/vendor/s.sls": secret,
		"repo/salt/vendored": "-> ../vendor", "repo/salt/folder": "-> ../../outside", "repo/salt/git": "-> ../.git",
		"repo/salt/file/s.sls": "-> ../../../outside/s.sls",
	}.Write(t)
	folders := []string{
		"vendored", "file", "folder", "git",
		"../../outside", "file/../../../outside", "vendored/../../outside", filepath.ToSlash(filepath.Join(top, "outside")),
	}
	for _, reader := range readers {
		for _, folder := range folders {
			text := strings.NewReplacer("ROOT", filepath.ToSlash(filepath.Join(top, "repo/salt")), "FOLDER", folder).Replace(reader)
			if err := os.WriteFile(filepath.Join(top, "repo/salt/t.sls"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			for _, dialect := range []string{"2018.3", "safe"} {
				shown, err := preview(t, dialect, top)
				if strings.Contains(shown, "s3cret") != (folder == "vendored") {
					t.Errorf("%s in %s shows:\n%.600s", text, dialect, shown)
				}
				// An absolute path that the roots do not serve is the host's, and needs a mock.
				escape, hostCall := (*fileroots.EscapeError)(nil), (*mocks.Unanswered)(nil)
				if folder == "file" && !errors.As(err, &escape) && !errors.As(err, &hostCall) {
					t.Errorf("%s in %s: got %v, want the link refused", text, dialect, err)
				}
			}
		}
	}
}

func TestLinksOutOfTheRepositoryAreRefused(t *testing.T) {
	const asRoot, asOption = "add its target's folder as a root", "outside its folder"
	for _, c := range []struct {
		files treetest.Tree
		want  string
	}{
		{treetest.Tree{"repo/salt": "-> ../outside"}, asRoot},
		{treetest.Tree{"repo/pillar": "-> ../outside"}, asRoot},
		{treetest.Tree{"repo/pillar/top.sls": "base: {'*': [t]}", "repo/pillar/t.sls": "-> ../../outside/t.sls"}, asRoot},
		{treetest.Tree{"repo/minion": "include: ../outside/t.sls"}, asOption},
		{treetest.Tree{"repo/minion": "default_include: ../outside/t*"}, asOption},
		{treetest.Tree{"repo/minion.d/a.conf": "-> ../../outside/t.sls"}, asOption},
		{treetest.Tree{"repo/grains": "-> ../outside/t.sls"}, asOption},
	} {
		files := treetest.Tree{"outside/t.sls": secret, "outside/top.sls": "base: {'*': [t]}", "repo/.git/HEAD": ""}
		maps.Copy(files, c.files)
		if shown, _ := preview(t, "", files.Write(t)); strings.Contains(shown, "s3cret") || !strings.Contains(shown, c.want) {
			t.Errorf("%v shows:\n%.600s", c.files, shown)
		}
	}
}
