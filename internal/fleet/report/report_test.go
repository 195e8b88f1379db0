package report

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/muesli/termenv"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
)

// awkward is text that means something in each of the formats.
const awkward = "</script><img src=x onerror=\"document.title='ran'\"> @octocat #1 | ]]> ``` `'{{data}}\x1b[2J\x00\xff\ufffe\u202e\r\n# heading\n````"

func awkwardReport() *diff.Report {
	change := diff.Change{SLS: awkward, State: awkward, File: awkward, Summary: awkward, Diff: "@@ -1 +1 @@\n-" + awkward + "\n+new\n", Error: awkward}
	return &diff.Report{
		From: awkward, To: awkward, Shard: awkward, Minions: 1, Covered: []string{awkward}, Accepted: []string{awkward},
		Unanswered: []fleet.Unanswered{{Minion: awkward, Reason: awkward}},
		Findings: []diff.Finding{{
			Kind: diff.Changes, Change: change, Also: []diff.Change{{Summary: "also " + awkward, Diff: change.Diff, Error: awkward}}, Fingerprint: awkward, Minions: []string{awkward},
			Cause: diff.Cause{File: awkward, Line: 1, Rule: awkward, Explanation: awkward, Text: awkward},
		}},
	}
}

// largeReport gives nearly every minion findings of its own, which is the worst case for grouping.
func largeReport(minions, findings int) *diff.Report {
	random := rand.New(rand.NewPCG(1, 2))
	report := &diff.Report{From: "2018.3", To: "3007", Minions: minions}
	for i := range minions {
		report.Covered = append(report.Covered, fmt.Sprintf("node%05d.example.com", i))
	}
	for i := range findings {
		finding := diff.Finding{
			Kind: diff.Kinds[i*len(diff.Kinds)/findings], Fingerprint: fmt.Sprintf("f%012d", i),
			Change: diff.Change{Summary: fmt.Sprintf("file /etc/app%d.conf changes", i), Diff: "@@ -1,201 +1,201 @@\n" + strings.Repeat(" same\n-port = 80\n+port = 8080\n", 200)},
			Cause:  diff.Cause{File: fmt.Sprintf("salt/app%d/init.sls", i), Line: i + 1, Rule: []string{"", "dict-order"}[i%2]},
		}
		finding.Minions = slices.DeleteFunc(slices.Clone(report.Covered), func(string) bool { return random.IntN(2+i%5) > 0 })
		report.Findings = append(report.Findings, finding)
	}
	return report
}

func written(tb testing.TB, format string, report *diff.Report) string {
	tb.Helper()
	var out strings.Builder
	if err := Write(&out, format, report); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func TestNoFormatPassesOnControlCharacters(t *testing.T) {
	for _, format := range Formats {
		out := written(t, format, awkwardReport())
		if at := strings.IndexFunc(out, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }); at >= 0 || !utf8.ValidString(out) {
			t.Errorf("%s has a control character, at %d, or is not UTF-8", format, at)
		}
	}
}

func TestTextCutsWithACount(t *testing.T) {
	report := largeReport(100, 1)
	for i := range 15 {
		report.Findings[0].Also = append(report.Findings[0].Also, diff.Change{Summary: fmt.Sprint("change ", i)})
	}
	report.Findings[0].Summary = strings.Repeat("é", 401)
	out := written(t, "text", report)
	for _, want := range []string{"… 577 more lines", "13 more changes", "é… 1 more character\n", fmt.Sprintf("and %d more\n", len(report.Findings[0].Minions)-5)} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is missing from:\n%s", want, out)
		}
	}
}

func TestTextCountsChangesThatReadTheSame(t *testing.T) {
	report := largeReport(1, 1)
	finding := &report.Findings[0]
	finding.Also = []diff.Change{finding.Change, finding.Change}
	if text := written(t, "text", report); strings.Count(text, finding.Summary) != 1 || !strings.Contains(text, "2 more changes") {
		t.Errorf("got:\n%s", text)
	}
}

func TestTextInColour(t *testing.T) {
	if out := text(largeReport(9, 1), palette{termenv.ANSI}); !strings.Contains(out, "\x1b[32m+port = 8080\x1b[0m") {
		t.Errorf("no green line in %q", out)
	}
}

// outsideCode is what CommonMark leaves of a document once its fences and code spans are taken out.
func outsideCode(document string) (rest string) {
	ticksAt := func(text string) string { return text[:len(text)-len(strings.TrimLeft(text, "`"))] }
	fence := ""
	for line := range strings.Lines(document) {
		switch ticks := ticksAt(strings.TrimLeft(line, " ")); {
		case fence != "" && len(ticks) >= len(fence):
			fence = ""
		case fence != "":
		case len(ticks) >= 3:
			fence = ticks
		default:
			for span := ""; line != ""; line = line[max(len(ticks), 1):] {
				ticks = ticksAt(line)
				switch {
				case span == "" && ticks == "":
					rest += line[:1]
				case span == "":
					span = ticks
				case ticks == span:
					span = ""
				}
			}
		}
	}
	return rest
}

func TestMarkdownKeepsUsersTextInCode(t *testing.T) {
	rest := outsideCode(written(t, "markdown", awkwardReport()))
	if strings.ContainsAny(rest, "<>@|]") || strings.Contains(rest, "#1") || strings.Contains(rest, "\n# ") || !strings.Contains(rest, "To accept") {
		t.Errorf("outside code stands:\n%s", rest)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	wide := awkwardReport()
	wide.Findings[0].Diff = strings.Repeat(strings.Repeat("𝒳", 500)+"\n", 100)
	wide.Findings[0].Error = wide.Findings[0].Diff
	for want, report := range map[string]*diff.Report{" more findings\n": largeReport(20, 600), "In brief": wide} {
		if out := written(t, "markdown", report); len(out) >= 65536 || !strings.Contains(out, want) {
			t.Errorf("%d bytes, which should have %q", len(out), want)
		}
	}
}

func TestJUnit(t *testing.T) {
	for report, want := range map[*diff.Report][3]int{awkwardReport(): {3, 1, 2}, largeReport(3, 0): {1, 0, 0}} {
		var document struct {
			Suite junitSuite `xml:"testsuite"`
		}
		if err := xml.Unmarshal([]byte(written(t, "junit", report)), &document); err != nil {
			t.Fatal(err)
		}
		suite := document.Suite
		if got := [3]int{suite.Tests, suite.Failures, suite.Skipped}; got != want || len(suite.Cases) != want[0] || (suite.Cases[0].Failure != nil) != (want[1] > 0) {
			t.Errorf("got %+v, want the tests, failures and skipped %v", suite, want)
		}
	}
}

func TestHTMLKeepsUsersTextInItsData(t *testing.T) {
	page := written(t, "html", awkwardReport())
	if strings.Count(page, "</script>") != 2 || strings.Contains(page, "<img") {
		t.Error("the text became markup")
	}
	_, encoded, _ := strings.Cut(page, `type="application/json">`)
	encoded, _, _ = strings.Cut(encoded, "</script>")
	var data pageData
	if err := json.Unmarshal([]byte(encoded), &data); err != nil || data.Findings[0].Changes[0].Summary != oneLine(awkward) {
		t.Errorf("got %+v, %v", data, err)
	}
}

func TestMinionsWithTheSameFindingsShareAGroup(t *testing.T) {
	report := &diff.Report{Covered: []string{"a", "b", "c", "d"}, Findings: make([]diff.Finding, 9)}
	report.Findings[0].Minions, report.Findings[8].Minions = []string{"b", "d"}, []string{"b", "c", "d"}
	if got, want := fmt.Sprint(pageDataOf(report).Groups), "[{[1 3] [128 128]} {[2] [0 128]} {[0] [0 0]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPageDataNamesVariantsAndBinaryFiles(t *testing.T) {
	binary := diff.Change{File: "/a", Before: json.RawMessage(`"[1 bytes, not text]"`), After: json.RawMessage(`null`)}
	finding := pageDataOf(&diff.Report{Covered: []string{"a", "b"}, Findings: []diff.Finding{{
		Others: []diff.Change{binary}, Variants: []diff.Variant{{Minions: []string{"b"}, Changes: []int{1}}},
	}}}).Findings[0]
	if got, want := fmt.Sprint(finding.Variants, finding.Changes[1].Remark), "[{[1] [1]}][1 bytes, not text]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkWrite(b *testing.B) {
	report := largeReport(10_000, 500)
	for _, format := range Formats {
		b.Run(format, func(b *testing.B) {
			size := 0
			for b.Loop() {
				size = len(written(b, format, report))
			}
			b.ReportMetric(float64(size), "bytes")
		})
	}
}
