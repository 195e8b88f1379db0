package output

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/lint"
	"github.com/saltrender/saltrender/internal/rules"
)

// object is a JSON object. SARIF nests too many to name.
type object = map[string]any

// sarifOf is SARIF 2.1.0 of the findings that are left.
func sarifOf(report *lint.Report) object {
	described, results, indexes := []object{}, []object{}, map[string]int{}
	for i, rule := range rules.InLint() {
		indexes[rule.Name] = i
		described = append(described, object{
			"id":                   rule.Name,
			"shortDescription":     object{"text": rule.Explanation},
			"defaultConfiguration": object{"level": rule.Severity},
			"fullDescription":      object{"text": rule.Explanation},
			"help":                 object{"text": rule.Explanation + " See docs/rules.md#" + rule.Name + " in saltrender."},
		})
	}
	// Brackets would make a link of a user's text, and braces a placeholder.
	plain := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	seen := map[string]int{}
	for _, f := range report.Findings {
		// Code scanning rejects a result without a location, so the project file stands in.
		f.File = fromTop(cmp.Or(f.File, project.FileName))
		line := fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.Rule+"\n"+f.File+"\n"+strings.TrimSpace(f.Text))))
		seen[line]++
		results = append(results, object{
			"ruleId":              f.Rule,
			"ruleIndex":           indexes[f.Rule],
			"level":               f.Severity,
			"message":             object{"text": plain.Replace(sentence(report, &f))},
			"locations":           []object{{"physicalLocation": locationOf(&f)}},
			"partialFingerprints": object{"primaryLocationLineHash": fmt.Sprintf("%s:%d", line, seen[line])},
		})
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "saltrender", "rules": described}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	}
}

// locationOf runs to the end of the line.
func locationOf(f *lint.Finding) object {
	line, column := max(f.Line, 1), max(f.Column, 1)
	return object{
		"artifactLocation": object{"uri": uriOf(f.File)},
		"region":           object{"startLine": line, "startColumn": column, "endLine": line, "endColumn": max(column, utf8.RuneCountInString(f.Text)) + 1},
	}
}

func uriOf(path string) string {
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
	}
	return uri.String()
}
