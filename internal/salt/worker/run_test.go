package worker_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/salt/worker"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

func template(text string) *source.File { return &source.File{Path: "t.jinja", Text: text} }

func render(t *testing.T, options session.Options, text string) (string, error) {
	t.Helper()
	minion := treetest.Session(t, options, session.Minion{})
	defer minion.Close()
	return minion.RenderFile(template(text))
}

func wantText(t *testing.T, options session.Options, text, want string) {
	t.Helper()
	if got, err := render(t, options, text); got != want || err != nil {
		t.Errorf("%s gives %q, want %q\n%s", text, got, want, treetest.Report(err))
	}
}

func withModule(t *testing.T, code string) session.Options {
	t.Helper()
	return session.Options{FileRoots: treetest.Tree{"_modules/own.py": code}.Roots(), Python: treetest.Python(t)}
}

func TestFailureNamesItsFileAndLine(t *testing.T) {
	options := session.Options{Python: treetest.Python(t), FileRoots: treetest.Tree{
		"_modules/own.py":      "import helper\ndef run():\n    return helper.look({})\ndef back():\n    return __salt__['pillar.get']()\n",
		"_utils/helper.py":     "def look(data):\n\n    return data['port']\n",
		"_modules/broken.py":   "def run():\n    return (1,\n\nx = = 1\n",
		"_modules/needy.py":    "\nimport no_such_library\ndef run(): pass\n",
		"_modules/optional.py": "try:\n    import no_such_library\nexcept ImportError:\n    pass\ndef __virtual__(): return False\ndef run(): pass\n",
		"state.sls":            "#!py\n\ndef run():\n    raise ValueError('no good')\n",
	}.Roots()}
	for call, fragments := range map[string][]string{
		"own.run()":                            {"_utils/helper.py:3:5: KeyError: 'port'", "called from here _modules/own.py:3:5", "t.jinja:1:"},
		"own.back()":                           {"_modules/own.py:5:5: ", "pillar.get"},
		"broken.run()":                         {"_modules/broken.py:", "SyntaxError"},
		"needy.run()":                          {"imports no_such_library, which this Python lacks _modules/needy.py:2:1"},
		"optional.run()":                       {"imports no_such_library, which this Python lacks"},
		"slsutil.renderer('salt://state.sls')": {"state.sls:4:5: ValueError: no good"},
	} {
		_, err := render(t, options, "{{ salt."+call+" }}")
		treetest.WantReport(t, err, fragments...)
	}
}

func TestTimeLimitHolds(t *testing.T) {
	options := withModule(t, `import signal, time
def spin():
    while True:
        try: time.sleep(9)
        except BaseException: pass
def deaf():
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    time.sleep(600)
def one(): return 1
`)
	wantText(t, options, "{{ salt.own.one() }}", "1")
	limited := options
	limited.Limits.Time = time.Second
	_, err := render(t, limited, "{{ salt.own.spin() }}")
	treetest.WantReport(t, err, "_modules/own.py:4:9: ", "took more than 1 seconds")
	_, err = render(t, limited, "{{ salt.own.deaf() }}")
	treetest.WantReport(t, err, "took more than 1 seconds")
	wantText(t, options, "{{ salt.own.one() }}", "1")
}

func TestCancellingEndsTheProcess(t *testing.T) {
	options := withModule(t, "import time\ndef wait():\n    __salt__['test.cancel']()\n    time.sleep(600)\n")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Functions = map[string]*value.Builtin{"test.cancel": {Run: func(*value.Runtime, value.Args) (value.Value, error) {
		cancel()
		return value.None, nil
	}}}
	minion, err := treetest.Renderer(t, options).NewSession(ctx, session.Minion{})
	if err == nil {
		defer minion.Close()
		_, err = minion.Call("own.wait", value.Args{})
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestDyingProcessFailsOnlyItsRun(t *testing.T) {
	options := withModule(t, "import os, sys\ndef die():\n    print('last words', file=sys.stderr, flush=True)\n    os._exit(3)\ndef one(): return 1\n")
	_, err := render(t, options, "{{ salt.own.die() }}")
	treetest.WantReport(t, err, "t.jinja:1:", "last words (exit status 3)")
	if !errors.Is(err, worker.ErrDied) || value.Caught(err) {
		t.Errorf("%v passes for a failure of Salt's", err)
	}
	wantText(t, options, "{{ salt.own.one() }}", "1")
}

func TestClosingEndsAProcessThatIsLent(t *testing.T) {
	options := withModule(t, "def one(): return 1")
	minion := treetest.Session(t, options, session.Minion{})
	if _, err := minion.Call("own.one", value.Args{}); err != nil {
		t.Fatal(err)
	}
	options.Python.Close()
	if _, err := minion.Call("own.one", value.Args{}); !errors.Is(err, worker.ErrDied) {
		t.Errorf("the error is %v", err)
	}
}

func TestRunSeesNothingOfTheOneBefore(t *testing.T) {
	options := withModule(t, `import os
seen = []
def count():
    print('which is not for us')
    seen.append(1)
    __context__['n'] = __context__.get('n', 0) + 1
    os.environ['N'] = os.environ.get('N', '') + 'x'
    return len(seen), __context__['n'], os.environ['N']
`)
	for range 2 {
		wantText(t, options, "{{ salt.own.count() | join }} {{ salt.own.count() | join }}", "11x 22xx")
	}
}

func TestBothSidesSeeOneHeap(t *testing.T) {
	options := withModule(t, `kept = []
def keep(data): kept.append(data)
def look(): return repr(kept[0])
def change(): kept[0]['ports'].append(3)
def again(macro): return [__grains__.get('rack'), macro(), __grains__.get('rack')][::2]
class Tree(dict):
    def get(self, path): return self[path.partition(':')[0]]
def tree(): return Tree(a=1)
`)
	wantText(t, options, "{% set data = {'ports': [1]} %}{% do salt.own.keep(data) %}{% do data.ports.append(2) %}"+
		"{{ salt.own.look() }}{% do salt.own.change() %} {{ data.ports | join }}", "{'ports': [1, 2]} 123")
	wantText(t, options, "{% macro move() %}{% do grains.update(rack=2) %}{% endmacro %}{{ salt.own.again(move) | join(' ') }}", "None 2")
	wantText(t, options, "{{ salt.own.tree().get('a:b') }}", "1")
}

func TestExternalPillarRendersItsOwnFiles(t *testing.T) {
	host := treetest.Tree{
		"master":        "extension_modules: srv/ext\next_pillar: [{layers: /srv/ext/layer.sls}]",
		"ext/layer.sls": "name: {{ minion_id }}",
		"ext/pillar/layers.py": `
import salt.loader, salt.template
def ext_pillar(minion_id, pillar, path):
    renderers = salt.loader.render(__opts__, __salt__)
    pipe = 'jinja|custom' if 'custom' in renderers else 'jinja|yaml'
    return salt.template.compile_template(path, renderers, pipe, None, None, saltenv=None, context={'minion_id': minion_id})
`}.Write(t)
	options := session.Options{ConfigDir: host, Paths: map[string]string{"/srv": host}, Python: treetest.Python(t)}
	wantText(t, options, "{{ pillar.name }}", "minion.example.com")
}
