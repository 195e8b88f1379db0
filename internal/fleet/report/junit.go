package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/muesli/termenv"

	"github.com/saltrender/saltrender/internal/fleet/diff"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func writeJUnit(w io.Writer, report *diff.Report) error {
	suite := junitSuite{
		Name:     "saltrender: " + oneLine(report.From) + " → " + oneLine(report.To),
		Failures: len(report.Findings),
		Skipped:  len(report.Accepted) + len(report.Unanswered),
		Cases:    junitCases(report),
	}
	suite.Tests = len(suite.Cases)
	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}

func junitCases(report *diff.Report) (cases []junitCase) {
	for i := range report.Findings {
		finding := &report.Findings[i]
		summary := oneLine(finding.Summary)
		cases = append(cases, junitCase{
			// CI systems fold cases of one name into one, so the name has the fingerprint.
			Class: "saltrender." + string(finding.Kind), Name: summary + " [" + oneLine(finding.Fingerprint) + "]",
			File: finding.Cause.File, Line: finding.Cause.Line,
			Failure: &junitMessage{Message: summary, Type: string(finding.Kind), Text: details(finding, palette{termenv.Ascii})},
		})
	}
	if len(cases) == 0 {
		// Some take a suite with no case for a failure.
		cases = append(cases, junitCase{Class: "saltrender", Name: "no findings"})
	}
	for _, fingerprint := range report.Accepted {
		cases = append(cases, junitCase{Class: "saltrender.accepted", Name: fingerprint, Skipped: &junitMessage{Message: "accepted"}})
	}
	for _, silent := range report.Unanswered {
		cases = append(cases, junitCase{Class: "saltrender.unanswered", Name: silent.Minion, Skipped: &junitMessage{Message: silent.Reason}})
	}
	return cases
}
