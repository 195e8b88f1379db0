package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/conformance"
)

func TestTallyCountsADisagreement(t *testing.T) {
	counted := tally{ran: map[cell]int{}, agreed: map[cell]int{}}
	want := map[string]conformance.Result{"2017.7": {Essence: "['a']"}, "2018.3": {Essence: "[u'a']"}}
	got := map[string]conformance.Result{"2017.7": {Essence: "['a']"}, "2018.3": {Essence: "['a']"}, "safe": {Essence: `["a"]`}}
	counted.add(conformance.Case{Topic: "printing", Name: "list", Want: want}, got)

	if !slices.Equal(counted.failures, []string{"printing/list in 2018.3"}) {
		t.Errorf("the failures are %q", counted.failures)
	}
	if !slices.Equal(counted.partings, []string{"list\t['a']\t[u'a']\t[\"a\"]"}) {
		t.Errorf("the releases part ways in %q", counted.partings)
	}
	if rows := counted.agreement(); len(rows) != 3 || !strings.HasPrefix(rows[2], "total\t1/1\t0/1\t0/0") {
		t.Errorf("the table is %q", rows)
	}
}
