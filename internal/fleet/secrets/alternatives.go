package secrets

import (
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// choice is an entry of a map that a file spells out, such as {web1: x, web2: y}.
type choice struct {
	value  string
	values *[]string // of the whole map
}

var scalarEntry = memo.Regexp(`["']?([\w.-]+)["']? *: +["']?([^\s"',{}\[\]]+)["']?`)

// choicesIn finds the runs of entries with scalar values, by each of their keys.
func choicesIn(text string) map[string][]choice {
	choices := map[string][]choice{}
	var values *[]string
	end, column := 0, 0
	for _, at := range scalarEntry().FindAllStringSubmatchIndex(text, -1) {
		between, own := text[end:at[0]], at[0]-strings.LastIndexByte(text[:at[0]], '\n')
		if values == nil || strings.Trim(between, " \t\r\n,") != "" || !strings.Contains(between, ",") && own != column {
			values = &[]string{}
		}
		key, v := text[at[2]:at[3]], text[at[4]:at[5]]
		*values = append(*values, v)
		choices[key] = append(choices[key], choice{v, values})
		end, column = at[1], own
	}
	return choices
}

// LearnAlternatives takes what other minions would get. Where a file that was learnt has one of this minion's
// secrets under a key that selects the minion, such as its ID, the values beside it are secret too.
func (m *Masker) LearnAlternatives(selectors ...string) {
	if m == nil || len(m.learnt) == 0 {
		return
	}
	for _, file := range m.files {
		choices := read(file).choices()
		for _, selector := range selectors {
			for _, own := range choices[selector] {
				for i := 0; m.known[own.value] && i < len(*own.values); i++ {
					m.add((*own.values)[i], labelFor("of another minion"))
				}
			}
		}
	}
}
