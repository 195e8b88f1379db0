package conformance

import (
	"strings"
	"testing"
)

func TestFailureOfAnotherKindDisagrees(t *testing.T) {
	recorded := Result{Essence: failure, Complaint: "no such name", Causes: []*Cause{{kinds: []string{"undefined"}}}}
	if how := (Result{Essence: failure, kinds: []string{"undefined"}}).Disagreement(recorded); how != "" {
		t.Errorf("the same kind disagrees: %s", how)
	}
	if how := (Result{Essence: failure, kinds: []string{"invalid YAML"}}).Disagreement(recorded); !strings.Contains(how, `"undefined"`) {
		t.Errorf("another kind gives %q", how)
	}
	if got := recorded.String(); got != "error no such name" {
		t.Errorf("the failure is shown as %q", got)
	}
}
