// Command report runs the recorded cases, prints how many agree with Salt by topic and dialect,
// and lists the cases in which Salt 2017.7 and 2018.3 part ways.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/saltrender/saltrender/conformance"
	"github.com/saltrender/saltrender/internal/dialect"
)

const total = "total"

type cell struct{ topic, dialect string }

// tally counts results, and keeps the rows of both lists.
type tally struct {
	topics             []string
	ran, agreed        map[cell]int
	partings, failures []string
	failed, compared   int // the recorded failures, and those whose message names a kind
}

func main() {
	log.SetFlags(0)
	cases, err := conformance.Load("conformance/cases/*.yaml")
	if err != nil || len(cases) == 0 {
		log.Fatal("no cases to run; start from the top of the repository: ", err)
	}
	t := tally{ran: map[cell]int{}, agreed: map[cell]int{}}
	for _, c := range cases {
		results, err := c.Results(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		t.add(c, results)
	}
	printTable("Where 2017.7 and 2018.3 part ways\n\ncase\t2017.7\t2018.3\tdefault", t.partings)
	printTable("\nResults that agree with Salt\n", t.agreement())
	fmt.Printf("\nOf %d recorded failures, %d name a kind, which ours must have.\n", t.failed, t.compared)
	if len(t.failures) > 0 {
		log.Fatal("\nThese differ from Salt:\n", strings.Join(t.failures, "\n"))
	}
}

func (t *tally) add(c conformance.Case, results map[string]conformance.Result) {
	if len(t.topics) == 0 || t.topics[len(t.topics)-1] != c.Topic {
		t.topics = append(t.topics, c.Topic)
	}
	for name, want := range c.Want {
		agrees := results[name].Disagreement(want) == ""
		for _, at := range []cell{{c.Topic, name}, {total, name}} {
			t.ran[at]++
			if agrees {
				t.agreed[at]++
			}
		}
		if want.Complaint != "" {
			t.failed++
		}
		if len(want.Causes) > 0 {
			t.compared++
		}
		if !agrees {
			t.failures = append(t.failures, fmt.Sprintf("%s/%s in %s", c.Topic, c.Name, name))
		}
	}
	older, newer := c.Want[dialect.Salt2017.Name].Essence, c.Want[dialect.Salt2018.Name].Essence
	if older != newer && older != "" && newer != "" {
		t.partings = append(t.partings, c.Name+"\t"+strings.Join(excerpts(older, newer, results[dialect.Safe.Name].Essence), "\t"))
	}
}

// excerpts shows each result from just before the place where the first two differ.
func excerpts(results ...string) []string {
	const lead, width = 8, 32
	same := 0
	for same < min(len(results[0]), len(results[1])) && results[0][same] == results[1][same] {
		same++
	}
	shown := make([]string, len(results))
	for i, result := range results {
		start := max(min(same-lead, len(result)-width), 0)
		shown[i] = strings.ToValidUTF8(result[start:min(start+width, len(result))], "")
	}
	return shown
}

func (t *tally) agreement() []string {
	header := "topic"
	for _, d := range dialect.All {
		header += "\t" + d.Name
	}
	rows := []string{header}
	for _, topic := range append(t.topics, total) {
		row := topic
		for _, d := range dialect.All {
			row += fmt.Sprintf("\t%d/%d", t.agreed[cell{topic, d.Name}], t.ran[cell{topic, d.Name}])
		}
		rows = append(rows, row)
	}
	return rows
}

func printTable(heading string, rows []string) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(table, heading+"\n"+strings.Join(rows, "\n")); err != nil {
		log.Fatal(err)
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
}
