//go:build browser

package report

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/saltrender/saltrender/internal/fleet/diff"
)

var screenshots = flag.String("screenshots", "", "save pictures of the pages in this folder")

// tab is a report that is open in headless Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openPage(t *testing.T, report *diff.Report, fragment string) tab {
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(written(t, "html", report)), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", false),
	})...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	page := tab{t, ctx}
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
	page.do(chromedp.Navigate("file://" + path + fragment))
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

func smallReport() *diff.Report {
	return &diff.Report{
		From: "2018.3", To: "3007", Minions: 5, Covered: []string{"build1", "db1", "web1", "web10", "web2"},
		Findings: []diff.Finding{{
			Kind: diff.Breaks, Fingerprint: "f1", Minions: []string{"db1"}, Cause: diff.Cause{File: "salt/db/init.sls", Line: 3, Rule: "python2-method"},
			Change: diff.Change{Summary: "SLS db now fails", Error: "no iteritems\n"},
		}, {
			Kind: diff.Changes, Fingerprint: "f2", Minions: []string{"db1", "web1", "web10", "web2"},
			Change: diff.Change{Summary: "file /etc/motd changes", Diff: "@@ -7,3 +7,4 @@\n same\n-port 80;\n+port 443;\n+ssl on;\n last\n@@ -20 +21 @@\n-end\n+end\n\\ No newline at end of file\n"},
		}},
	}
}

const visibleFindings = `$$(".finding:not([hidden]) .ordinal").map((e) => e.textContent)`

func TestPageDrawsDiffsSideBySide(t *testing.T) {
	page := openPage(t, smallReport(), "#f2")
	page.expect(`$$(".diff tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent).join("|")).join("\n")`,
		"7|same|7|same\n8|port 80;|8|port 443;\n|9|ssl on;\n9|last|10|last\n⋯\n20|end|21|endNo newline at end of file")
	page.expect(`$$("mark").map((e) => e.textContent)`, "80,443")
	page.expect(`document.activeElement.querySelector(".title").textContent`, "file /etc/motd changes")
	page.photograph("light")
	light := page.text(`getComputedStyle(document.body).backgroundColor`)
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(page.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		t.Fatal(err)
	}
	page.expect(`getComputedStyle(document.body).backgroundColor === "`+light+`"`, "false")
	page.photograph("dark")
	page.do(chromedp.EmulateViewport(390, 1100))
	page.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
	page.photograph("narrow")
}

func TestPageByKeyboard(t *testing.T) {
	page := openPage(t, smallReport(), "")
	page.expect(`$$("[role=rowheader]").map((e) => e.textContent)`, "db1,web1+2,build1")
	page.press(kb.Tab, " ")
	page.expect(visibleFindings, "1")
	// The driver types the slash even though the page prevents that.
	page.press(" ", "/", kb.Backspace, "SSL motd")
	page.expect(visibleFindings, "2")
	page.press("?")
	page.expect(`$("#shown").textContent`, "None matches the filters.")
	page.press(kb.Tab, kb.Tab, kb.Tab, kb.Enter)
	page.expect(visibleFindings, "1,2")
	page.press(kb.Tab, kb.ArrowDown, kb.Enter)
	page.expect(`$$("[role=rowheader]").map((e) => e.textContent)`, "web1")
	page.expect(visibleFindings, "2")
	page.press(kb.Enter, kb.ArrowRight, kb.Enter)
	page.expect(`document.activeElement.querySelector(".title").textContent`, "SLS db now fails")
	page.focus("#rule")
	page.press(kb.ArrowDown)
	page.expect(visibleFindings, "1")
}

func TestPageKeepsTextAsText(t *testing.T) {
	page := openPage(t, awkwardReport(), "")
	page.do(chromedp.Click(chromedp.CSS("#unanswered summary")))
	page.expect(`$(".title").textContent`, oneLine(awkward))
	page.expect(`[document.images.length, document.scripts.length, document.title === "ran", $$("#unanswered pre").length]`, "0,2,false,1")
	page.photograph("awkward")
}

func TestPageWithNoFindings(t *testing.T) {
	page := openPage(t, largeReport(3, 0), "")
	page.expect(`[$("#verdict").textContent, $("#results").hidden]`, "No findings on 3 minions.,true")
}

func TestPageDrawsOnlyWhatIsVisible(t *testing.T) {
	page := openPage(t, largeReport(10_000, 500), "")
	t.Log("milliseconds to load:", page.text(`Math.round(performance.getEntriesByType("navigation")[0].domComplete)`))
	page.expect(`$$("*").length < 15000`, "true")
	page.focus("#matrix")
	page.do(chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	page.expect(`[$("#cursor").parentNode.ariaRowIndex, $("#cursor").ariaColIndex]`, "10001,501")
	page.expect(`$("#cursor").getBoundingClientRect().bottom <= $("#matrix").getBoundingClientRect().top + $("#matrix").clientHeight + 1`, "true")
	page.photograph("large")
	page.press(kb.Enter)
	page.expect(`document.activeElement.parentNode.querySelectorAll("tbody tr").length`, "100")
	page.focus("#minion")
	page.press("node0999")
	page.expect(`$("#matrix").ariaRowCount`, "11")
	t.Log("milliseconds to filter:", page.text(`((start) => ($("#clear").click(), Math.round(performance.now() - start)))(performance.now())`))
}
