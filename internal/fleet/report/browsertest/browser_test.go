// Package browsertest tries the HTML report in headless Chromium. It is a module of its own, so that the
// program does not depend on a browser driver, and it uses the program only through its command line.
package browsertest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "save pictures of the pages in this folder")

const repository = "../../../.."

var program string

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "browsertest")
	if err == nil {
		program = filepath.Join(scratch, "saltrender.exe")
		build := exec.Command("go", "build", "-C", repository, "-o", program, "./cmd/saltrender")
		build.Stderr = os.Stderr
		err = build.Run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// output is what a command line prints. It may have findings.
func output(t *testing.T, folder string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = folder, t.Output()
	printed, err := command.Output()
	if err != nil && command.ProcessState.ExitCode() != 1 {
		t.Fatal(err)
	}
	return printed
}

func save(t *testing.T, name string, content []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// tab is a report that is open in headless Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
	url string
}

func openPage(t *testing.T, html []byte, fragment string) tab {
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", false),
	})...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	page := tab{t, ctx, "file://" + save(t, "report.html", html)}
	page.do(chromedp.EmulateViewport(1200, 1000))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() { stop(); <-done })
	page.do(chromedp.Navigate(page.url + fragment))
	return page
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) press(keys ...string) { p.do(chromedp.KeyEvent(strings.Join(keys, ""))) }

func (p tab) focus(selector string) { p.do(chromedp.Focus(chromedp.CSS(selector))) }

func (p tab) click(selector string) { p.do(chromedp.Click(chromedp.CSS(selector))) }

// fill types over what a field has.
func (p tab) fill(selector, text string) {
	p.text(`$("` + selector + `").select()`)
	p.focus(selector)
	p.press(kb.Backspace, text)
}

// await is for what follows a navigation, during which no script can be run.
func (p tab) await(condition string) {
	p.t.Helper()
	for p.ctx.Err() == nil {
		if holds, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && `+condition)); holds {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	p.t.Fatalf("%s never held", condition)
}

// text is the value of a JavaScript expression, in which $ and $$ select one element and all.
func (p tab) text(expression string) string {
	p.t.Helper()
	const script = `(async ($, $$) => {
		for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
		return String(%s);
	})((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf(script, expression), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return text
}

func (p tab) expect(expression, want string) {
	p.t.Helper()
	if got := p.text(expression); got != want {
		p.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (p tab) photograph(name string) {
	if *screenshots == "" {
		return
	}
	p.text("0")
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
