package browsertest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// object is a part of a report's JSON.
type object = map[string]any

func pageOf(t *testing.T, report object) []byte {
	t.Helper()
	encoded, err := json.Marshal(report)
	if err != nil {
		t.Fatal(err)
	}
	return output(t, ".", "report", save(t, "report.json", encoded), "--out", "html")
}

func smallReport() object {
	return object{
		"from": "2018.3", "to": "3007", "covered": []string{"build1", "db1", "web1", "web10", "web2"},
		"unanswered": []object{{"minion": "mail1", "reason": "Minion did not return"}},
		"findings": []object{{
			"kind": "breaks", "fingerprint": "f1", "minions": []string{"db1"}, "summary": "SLS db now fails",
			"cause": object{"file": "salt/db/init.sls", "line": 3, "rule": "python2-method", "explanation": "Python 3 has fewer methods."},
			"error": "salt/db/init.sls:3:61: 'dict object' has no attribute 'iteritems'\n" +
				"    3 | {% for name, settings in pillar['databases']['production'].iteritems() %}\n      | " + strings.Repeat(" ", 59) + "^\n  use items()\n",
		}, {
			"kind": "changes", "fingerprint": "f2", "minions": []string{"db1", "web1", "web10", "web2"}, "summary": "file /etc/motd changes",
			"diff": "@@ -7,3 +7,4 @@\n same\n-port 80;\n+port 443;\n+ssl on;\n last\n@@ -20 +21 @@\n-end\n+end\n\\ No newline at end of file\n",
		}},
	}
}

// awkward is text that means something in HTML.
const awkward = "</script><img src=x onerror=\"document.title='ran'\"> {{data}} &amp;"

func awkwardReport() object {
	return object{
		"from": awkward, "to": awkward, "covered": []string{awkward}, "unanswered": []object{{"minion": awkward + "2", "reason": awkward}},
		"findings": []object{{
			"kind": "changes", "fingerprint": awkward, "minions": []string{awkward}, "sls": awkward, "state": awkward, "file": awkward, "summary": awkward,
			"diff": "@@ -1 +1 @@\n-" + awkward + "\n+new\n", "error": awkward,
			"cause": object{"file": awkward, "line": 1, "rule": awkward, "explanation": awkward, "text": awkward},
		}},
	}
}

// largeReport gives nearly every minion findings of its own, which is the worst case for grouping. Each diff has so many edits.
func largeReport(minions, findings, edits int) object {
	random := rand.New(rand.NewPCG(1, 2))
	var covered []string
	for i := range minions {
		covered = append(covered, fmt.Sprintf("node%05d.example.com", i))
	}
	all := []object{}
	for i := range findings {
		all = append(all, object{
			"kind": "changes", "fingerprint": fmt.Sprintf("f%d", i+1), "summary": fmt.Sprintf("file /etc/app%d.conf changes", i+1),
			"diff":    "@@ -1 +1 @@\n" + strings.Repeat(" same\n-port = 80\n+port = 8080\n", edits) + fmt.Sprintf("+end-of-%d.\n", i+1),
			"cause":   object{"file": fmt.Sprintf("salt/app%03d/init.sls", i+1), "line": 1},
			"minions": slices.DeleteFunc(slices.Clone(covered), func(name string) bool { return name != covered[0] && random.IntN(2+i%5) > 0 }),
		})
	}
	return object{"from": "2018.3", "to": "3007", "covered": covered, "findings": all}
}
