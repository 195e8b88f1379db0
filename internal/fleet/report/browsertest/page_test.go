package browsertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const visibleFindings = `$$(".finding:not([hidden]) .ordinal").map((e) => e.textContent)`

func TestPageDrawsDiffsSideBySide(t *testing.T) {
	page := openPage(t, pageOf(t, smallReport()), "#f2")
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
}

func TestPageByKeyboard(t *testing.T) {
	page := openPage(t, pageOf(t, smallReport()), "")
	page.expect(`$$("[role=rowheader]").map((e) => e.textContent)`, "db1,web1+2,build1,mail1")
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
	page := openPage(t, pageOf(t, awkwardReport()), "")
	page.click("#unanswered summary")
	page.expect(`$(".title").textContent`, awkward)
	page.expect(`[document.images.length, document.scripts.length, document.title === "ran", $$("#unanswered pre").length]`, "0,2,false,1")
	page.photograph("awkward")
}

func TestPageWithNoFindings(t *testing.T) {
	page := openPage(t, pageOf(t, largeReport(3, 0, 0)), "")
	page.expect(`[$("#verdict").textContent, $("#results").hidden]`, "No findings on 3 minions.,true")
}

func TestPageOfALargeFleet(t *testing.T) {
	page := openPage(t, pageOf(t, largeReport(10_000, 500, 200)), "")
	t.Log("milliseconds to load:", page.text(`Math.round(performance.getEntriesByType("navigation")[0].domComplete)`))
	page.expect(`$$("*").length < 150_000`, "true")
	page.focus("#matrix")
	page.do(chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	page.expect(`[$("#cursor").parentNode.ariaRowIndex, $("#cursor").ariaColIndex]`, "10001,501")
	page.expect(`$("#cursor").getBoundingClientRect().bottom <= $("#matrix").getBoundingClientRect().top + $("#matrix").clientHeight + 1`, "true")
	page.photograph("large")
	page.press(kb.Enter)
	page.expect(`document.activeElement.parentNode.textContent.includes("end-of-")`, "true")
	page.text(`document.activeElement.parentNode.querySelector(".diff button").click()`)
	page.expect(`document.activeElement.parentNode.querySelectorAll("tbody tr").length`, "401")
	page.focus("#minion")
	page.press("node0999")
	page.expect(`$("#matrix").ariaRowCount`, "11")
	t.Log("milliseconds to filter:", page.text(`((start) => ($("#clear").click(), Math.round(performance.now() - start)))(performance.now())`))
}

const visibleText = `$("#findings").innerText`

func TestAMinionIsShownItsOwnFiles(t *testing.T) {
	example := filepath.Join(repository, "examples/fleet")
	compare := []string{"diff", "--from", "2018.3", "--to", "3007", "--minions", "minions.json"}
	merge := []string{"report", "--out", "html"}
	for _, shard := range []string{"1/2", "2/2"} {
		merge = append(merge, save(t, "shard.json", output(t, example, append(compare, "--shard", shard, "--out", "json")...)))
	}
	for _, html := range [][]byte{output(t, example, append(compare, "--out", "html")...), output(t, ".", merge...)} {
		page := openPage(t, html, "")
		page.fill("#minion", "web3")
		const files = `["sites-enabled/shop.conf", "conf.d/shop.conf"].map((file) => ` + visibleText + `.includes(file))`
		page.expect(files, "false,true")
		page.photograph("web3")
		page.fill("#minion", "web1")
		page.expect(files, "true,false")
		page.click("#clear")
		page.expect(files, "true,true")
		page.fill("#search", "/etc/nginx/conf.d/shop.conf")
		page.expect(files, "false,true")
	}
}

// revisions is the page of a tree whose files have changed since they were committed. Each file is given by its two texts.
func revisions(t *testing.T, files map[string][2]string) []byte {
	t.Helper()
	folder := t.TempDir()
	for version := range 2 {
		for name, texts := range files {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(texts[version]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		commit := exec.Command("sh", "-c", "git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm version")
		commit.Dir = folder
		if printed, err := commit.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
	}
	return output(t, folder, "diff", "app", "--salt", "3007", "--from-rev", "HEAD~", "--out", "html")
}

func TestEveryChangeIsOnThePage(t *testing.T) {
	const loop = "{%% for n in range(50) %%}\nstate{{ n }}: {test.nop: [size: %d]}\n{%% endfor %%}"
	page := openPage(t, revisions(t, map[string][2]string{"app.sls": {fmt.Sprintf(loop, 1), fmt.Sprintf(loop, 2)}}), "")
	page.expect(`[$$(".finding").length, $$(".change .diff").length, `+visibleText+`.includes("SLS app · state state49")]`, "1,50,true")
}

func TestABinaryFileShowsItsSize(t *testing.T) {
	const state = "/opt/a.bin: {file.managed: [source: salt://a.bin]}"
	page := openPage(t, revisions(t, map[string][2]string{"app.sls": {state, state}, "a.bin": {"RAW\x00\xff1", "RAW\x00\xff22"}}), "")
	page.expect(`[/RAW|\^@|\ufffd/.test(`+visibleText+`), $(".change > p:last-child").textContent]`, "false,[6 bytes, not text] → [7 bytes, not text]")
}

// atTop is the number of the card that starts at the top of the window.
const atTop = `$$(".finding").filter((card) => Math.abs(card.getBoundingClientRect().top - 12) < 2).map((card) => card.querySelector(".ordinal").textContent)`

func TestLinksLandOnTheirFinding(t *testing.T) {
	page := openPage(t, pageOf(t, largeReport(1, 39, 10)), "#f20")
	page.expect(atTop, "20")
	page.text(`location.hash = "#f30"`)
	page.expect(atTop, "30")
	page.click(`[role=gridcell][data-row="0"][data-column="19"]`)
	page.expect(`[`+atTop+`, location.hash]`, "20,#f20")

	// A link wins over the filters that would hide its finding.
	page.fill("#search", "app1.conf")
	page.text(`location.hash = "#f25"`)
	page.expect(`[`+atTop+`, $("#search").value]`, "25,")

	page.expect(`$$(".finding a")[24].href`, page.url+"#f25")
	page.text(`navigator.clipboard.writeText = async (text) => (window.copied = text)`)
	page.click(".finding:nth-child(26) .copy")
	page.expect(`[window.copied, $(".finding:nth-child(26) .copy").textContent]`, page.url+"#f26,Copied")
}

func TestFiltersHoldAfterBack(t *testing.T) {
	page := openPage(t, pageOf(t, smallReport()), "")
	page.fill("#minion", "db1")
	page.click("[data-kind=changes].tile")
	const state = `[$("#minion").value, $("[data-kind=changes].tile").ariaPressed, ` + visibleFindings + `]`
	// The listener keeps the page out of the cache that would bring it back as it was.
	page.text(`addEventListener("unload", () => {})`)
	page.do(chromedp.Navigate("file://" + save(t, "other.html", []byte("<p>elsewhere"))))
	page.text(`setTimeout(() => history.back(), 50)`)
	page.await(`!!document.querySelector(".finding")`)
	page.expect(state, "db1,true,2")
	page.text(`location.hash = "#f1"`)
	page.expect(state, ",false,1,2")
	page.text(`history.back()`)
	page.await(`location.hash === ""`)
	page.expect(state, "db1,true,2")
}

func TestCountsFollowTheFilters(t *testing.T) {
	page := openPage(t, pageOf(t, smallReport()), "")
	const counts = `[$("#verdict").textContent, ...$$(".tile:enabled").map((tile) => tile.textContent)].join("|")`
	page.fill("#minion", "web")
	page.expect(counts, "The filters leave 1 of 2 findings, on 3 of 5 minions: 1 changes.|1changes")
	page.click("#clear")
	page.expect(counts, "2 findings on 4 of 5 minions: 1 breaks, 1 changes.|1breaks|1changes")
}

func TestAMinionWithoutFindingsIsToldWhy(t *testing.T) {
	page := openPage(t, pageOf(t, smallReport()), "")
	for minion, want := range map[string]string{
		"build1": "build1 was compared, and has no findings.",
		"mail1":  "mail1 did not answer, so it was not compared: Minion did not return",
		"wbe1":   "No minion in this report has “wbe1” in its ID.",
	} {
		page.fill("#minion", minion)
		page.expect(`$("#shown").textContent`, want)
	}
	page.photograph("no-findings")
}

func TestTheSearchFindsAllThatACardSays(t *testing.T) {
	page := openPage(t, pageOf(t, smallReport()), "")
	for text, want := range map[string]string{"fewer methods": "1", "breaks": "1", "web10": "2", "4 minions": "2", "no newline": "2", "init.sls:3": "1", "f2": "2"} {
		page.fill("#search", text)
		page.expect(visibleFindings, want)
	}
}

func TestTheBrowserFindsAndPrintsEveryCard(t *testing.T) {
	page := openPage(t, pageOf(t, largeReport(1, 39, 10)), "")
	page.expect(`find("end-of-39.")`, "true")
	page.click("#fold")
	page.text(`addEventListener("beforeprint", () => (window.printed = ` + visibleText + `))`)
	if _, err := chromedp.Call(page.ctx, cdppage.PrintToPDF, cdppage.PrintToPDFParams{}); err != nil {
		t.Fatal(err)
	}
	page.expect(`[window.printed.includes("end-of-39."), $$(".finding[open]").length]`, "true,0")
}

func TestANarrowScreen(t *testing.T) {
	page := openPage(t, pageOf(t, smallReport()), "")
	page.do(chromedp.EmulateViewport(390, 1900))
	page.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
	const lines = `$$("td.line").filter((cell) => cell.offsetWidth > 0)`
	page.expect(lines+`.map((cell) => cell.textContent).join("|")`, "same|port 80;|port 443;|ssl on;|last|end|endNo newline at end of file")
	page.expect(lines+`.every((cell) => cell.offsetWidth > 280)`, "true")
	page.expect(`Math.round($(".excerpt").clientHeight / parseFloat(getComputedStyle($(".excerpt")).lineHeight))`, "2")
	page.expect(`$(".excerpt").scrollLeft > 100`, "true")
	page.photograph("narrow")
}

func TestARowListsItsMinions(t *testing.T) {
	page := openPage(t, pageOf(t, largeReport(480, 1, 1)), "")
	const listed = `$("#members").lastChild.data.split(", ").length - 1 === Number($$(".others")[%d].textContent)`
	page.click(".others")
	page.expect(fmt.Sprintf(listed, 0), "true")
	page.photograph("row")
	page.focus("#matrix")
	page.press(kb.ArrowDown, "+")
	page.expect(fmt.Sprintf(listed, 1), "true")
	page.click(".finding .names button")
	page.expect(`$(".finding .names").textContent.split(", ").length + " minions" === $(".reach").textContent`, "true")
}
