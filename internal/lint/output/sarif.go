package output

import (
	"net/url"
	"path/filepath"
	"strings"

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
		})
	}
	// Brackets would make a link of a user's text, and braces a placeholder.
	plain := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	for _, f := range report.Findings {
		result := object{"ruleId": f.Rule, "ruleIndex": indexes[f.Rule], "level": f.Severity, "message": object{"text": plain.Replace(sentence(report, &f))}}
		if f.File != "" {
			result["locations"] = []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": uriOf(f.File)},
				"region":           object{"startLine": f.Line, "startColumn": f.Column},
			}}}
		}
		results = append(results, result)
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

func uriOf(path string) string {
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
	}
	return uri.String()
}
