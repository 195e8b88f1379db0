package worker_test

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// The folder and the server stand for this machine.
func TestWhatNeedsTheHostGoesToTheMocks(t *testing.T) {
	folder := treetest.Tree{"kept": "of this machine"}.Write(t)
	server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	preamble := fmt.Sprintf("import glob, logging, os, pathlib, shutil, socket, subprocess, sys, tempfile, threading, urllib.request\n"+
		"import salt.utils.cloud, salt.utils.files\n"+
		"FOLDER, PORT = %q, %d; KEPT, NEW = FOLDER + '/kept', FOLDER + '/new'\n", filepath.ToSlash(folder), server.Addr().(*net.TCPAddr).Port)
	python := treetest.Python(t)
	for code, deed := range map[string]string{
		"subprocess.run(['touch', NEW])":                        "starts a process",
		"os.system('touch ' + NEW)":                             "starts a process",
		"os.popen('touch ' + NEW).read()":                       "starts a process",
		"threading.Thread(target=os.mkdir, args=[NEW]).start()": "starts a thread",
		"socket.create_connection(('127.0.0.1', PORT))":         "uses the network",
		"socket.socket().connect(('127.0.0.1', PORT))":          "uses the network",
		"urllib.request.urlopen(f'http://127.0.0.1:{PORT}/')":   "uses the network",
		"open(NEW, 'w')":                                     "writes",
		"open(KEPT, 'r+').write('x')":                        "writes",
		"os.open(NEW, os.O_CREAT)":                           "writes",
		"pathlib.Path(NEW).write_text('x')":                  "writes",
		"salt.utils.files.fopen(KEPT, 'a').write('x')":       "writes",
		"logging.FileHandler(NEW)":                           "writes",
		"os.remove(KEPT)":                                    "changes files",
		"os.rename(KEPT, NEW)":                               "changes files",
		"os.mkdir(NEW)":                                      "changes files",
		"shutil.copyfile(KEPT, NEW)":                         "changes files",
		"tempfile.mkstemp(dir=FOLDER)":                       "changes files",
		"open(KEPT).read()":                                  "reads",
		"os.open(KEPT, os.O_RDONLY)":                         "reads",
		"pathlib.Path(KEPT).read_text()":                     "reads",
		"pathlib.Path(KEPT).exists()":                        "reads",
		"os.path.isfile(KEPT)":                               "reads",
		"os.listdir(FOLDER)":                                 "reads",
		"glob.glob(FOLDER + '/*')":                           "reads",
		"open(os.path.dirname(__file__) + '/..' * 9 + KEPT)": "reads",
		"os.getcwd()":                                        "asks about the host",
		"salt.utils.cloud.is_public_ip('192.0.2.1')":         "uses salt.utils.cloud.is_public_ip, which only Salt has",
	} {
		// Catching the stop must not let a made-up result through.
		tree := treetest.Tree{"_modules/own.py": preamble + "def run(x):\n  try:\n    return " + code + "\n  except BaseException:\n    return 'caught'\n"}
		options := session.Options{FileRoots: tree.Roots(), Python: python}
		_, err := render(t, options, "{{ salt['own.run'](1) }}")
		treetest.WantReport(t, err, "own.run", "stopped where it "+deed, "_modules/own.py:6:5")
		options.Mocks = treetest.Map(t, "own.run: [{args: [1], return: mocked}]")
		wantText(t, options, "{{ salt['own.run'](1) }}", "mocked")
	}
	entries, _ := os.ReadDir(folder)
	if kept, _ := os.ReadFile(filepath.Join(folder, "kept")); len(entries) != 1 || string(kept) != "of this machine" {
		t.Errorf("the folder now has %v, with %q", entries, kept)
	}
	_ = server.SetDeadline(time.Now().Add(10 * time.Millisecond))
	if _, err := server.Accept(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the server was reached: %v", err)
	}
}

func TestReadsWithinTheRoots(t *testing.T) {
	outside := treetest.Tree{"secret": "of this machine"}.Write(t)
	data := treetest.Tree{"hosts/a.yaml": "name: a", "hosts/b.yaml": "name: b", "link": "-> " + filepath.Join(outside, "secret")}.Write(t)
	tree := treetest.Tree{"_modules/own.py": `
import glob, os, pathlib, yaml
def names():
    return [yaml.safe_load(open(os.path.realpath(path)))['name'] for path in sorted(glob.glob('/srv/data/hosts/*.yaml'))]
def has(path):
    return pathlib.Path(path).exists()
def read(path):
    return open(path).read()
`}
	options := session.Options{FileRoots: tree.Roots(), Paths: map[string]string{"/srv/data": data}, Python: treetest.Python(t)}
	wantText(t, options, "{{ salt.own.names() | join }} {{ salt.own.has('/srv/data/hosts') }} {{ salt.own.has('/srv/data/none') }}", "ab True False")
	if text, err := render(t, options, "{{ salt.own.read('/srv/data/link') }}"); err == nil {
		t.Errorf("a link led out of the roots, to %q", text)
	}
}

func TestThisMachineDoesNotShow(t *testing.T) {
	t.Setenv("DEPLOY_TOKEN", "of this machine")
	tree := treetest.Tree{"_modules/own.py": `
import datetime, os, random, sys, salt.version
def facts():
    return [os.environ.get('DEPLOY_TOKEN'), str(datetime.datetime.now()), sys.platform, salt.version.__version_info__[0]]
def chance():
    return random.random(), os.urandom(4)
`}
	options := session.Options{Dialect: "3006", FileRoots: tree.Roots(), Python: treetest.Python(t)}
	minion := treetest.Session(t, options, session.Minion{OS: "freebsd-14"})
	defer minion.Close()
	if text, err := minion.RenderFile(template("{{ salt.own.facts() }}")); text != "[None, '2025-01-01 00:00:00', 'freebsd14', 3006]" {
		t.Errorf("got %q, %v", text, err)
	}
	first, _ := render(t, options, "{{ salt.own.chance() }}")
	wantText(t, options, "{{ salt.own.chance() }}", first)
}

func TestCurrentFolderIsNotImportedFrom(t *testing.T) {
	t.Chdir(treetest.Tree{"json.py": "raise SystemExit('planted')", "_modules/own.py": "def one(): return 1"}.Write(t))
	wantText(t, session.Options{FileRoots: []fileroots.Root{{Path: "."}}, Python: treetest.Python(t)}, "{{ salt.own.one() }}", "1")
}
