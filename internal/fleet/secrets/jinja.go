package secrets

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// tag is a {{ }} or a {% %}. It is read without Jinja's parser, which stops at the mistakes that errors quote.
type tag struct {
	start, end int
	place      setting  // of what it prints
	prints     string   // the name of the secret from which its output is made, if any
	fills      bool     // what it prints is all of a value
	key        string   // as KeysPrinted lists it, if it is one
	reads      []string // every name whose value it uses
}

var (
	jinjaTag   = memo.Regexp(`(?s)\{\{(?:'[^'\n]*'|"[^"\n]*"|[^%])*?\}\}|\{\{[^\n]*?\}\}|\{%[-+\s](?:[^{]|\{[^%])*?%\}`)
	jinjaToken = memo.Regexp(`(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|[=!]=|\S`)
	// takesSecret matches a function or a filter whose arguments become its result.
	takesSecret = memo.Regexp(`^(?:d|default|ternary|format)$|gen_password|hashutil|encode`)
	keywords    = listOf("and or not in is if else elif for set do with")
)

func (s *scanner) blankTags() {
	if !strings.Contains(s.text, "{{") && !strings.Contains(s.text, "{%") {
		return
	}
	var stretches [][2]int
	for _, at := range jinjaTag().FindAllStringIndex(s.text, -1) {
		s.tags = append(s.tags, tag{start: at[0], end: at[1]})
		stretches = append(stretches, [2]int(at))
	}
	s.blank(stretches)
}

// placeTags notes that the tags in a stretch print a value of this place.
func (s *scanner) placeTags(start, end int, place setting) {
	for i := sort.Search(len(s.tags), func(i int) bool { return s.tags[i].start >= start }); i < len(s.tags) && s.tags[i].start < end; i++ {
		if s.original[s.tags[i].start+1] == '{' {
			s.tags[i].place, s.tags[i].fills = place, s.tags[i].start == start && s.tags[i].end == end
		}
	}
}

// readTags goes through them twice, since a variable is set before the line that shows it to be secret.
func (s *scanner) readTags() {
	if len(s.tags) == 0 {
		return
	}
	s.feeding, s.derived = map[string]bool{}, map[string]string{}
	before := len(s.found)
	for range 2 {
		s.found = s.found[:before]
		for i := range s.tags {
			s.readTag(&s.tags[i])
		}
	}
}

func (s *scanner) readTag(t *tag) {
	r := tagReader{scanner: s, start: t.start + len("{{")}
	inside := strings.TrimRight(s.original[r.start:t.end-len("}}")], "-+")
	r.offsets = jinjaToken().FindAllStringIndex(inside, -1)
	for _, at := range r.offsets {
		r.tokens = append(r.tokens, inside[at[0]:at[1]])
	}
	r.next = slices.IndexFunc(r.tokens, func(token string) bool { return token != "-" && token != "+" })
	variable, place := "", t.place
	if r.peek(0) == "set" && r.peek(2) == "=" {
		variable, place = r.peek(1), setting{}.below(r.peek(1))
		if s.feeding[variable] && place.suspicion >= ordinary {
			place.suspicion = max(place.suspicion, possible)
		}
		r.next += 3
	} else if r.peek(0) == "set" && r.peek(2) == "" && LooksSecret(r.peek(1)) {
		block, _, _ := strings.Cut(s.original[t.end:], "{%")
		s.judge(t.end, t.end+len(block), settingAt(r.peek(1)))
	}
	if place.suspicion == certain && !place.collection && (t.fills || variable != "") && r.next >= 0 {
		t.key = keyLookedUp(r.tokens[min(r.next, len(r.tokens)):])
	}
	for r.peek(0) != "" {
		r.readItems(place, "", "")
	}
	t.reads = r.reads
	if at := slices.IndexFunc(t.reads, s.holdsSecret); at >= 0 {
		t.prints = cmp.Or(s.derived[t.reads[at]], t.reads[at])
		if variable != "" {
			s.derived[variable] = t.prints
		}
	}
	if t.prints == "" && t.fills && place.suspicion == certain && !place.collection && len(t.reads) == 1 && !meaningOf(t.reads[0]).describes {
		t.prints = place.name
	}
	// A password may hold {{ and }} by chance.
	if len(r.tokens) == 1 && place.suspicion == certain && isMixed(r.tokens[0]) && !LooksSecret(r.tokens[0]) && !readsAsSetting(r.tokens[0]) {
		s.found = append(s.found, stretch{r.start + r.offsets[0][0], r.start + r.offsets[0][1], labelFor(place.name), r.tokens[0]})
	}
}

func (s *scanner) holdsSecret(name string) bool {
	place := settingAt(name)
	return place.suspicion == certain && !place.collection || s.derived[name] != ""
}

// tagReader walks the tokens of a tag.
type tagReader struct {
	*scanner
	start   int
	tokens  []string
	offsets [][]int
	next    int
	reads   []string // the names from which the tag's value is made
}

func (r *tagReader) peek(ahead int) string {
	if at := r.next + ahead; 0 <= at && at < len(r.tokens) {
		return r.tokens[at]
	}
	return ""
}

func isString(token string) bool { return len(token) > 1 && (token[0] == '"' || token[0] == '\'') }

func isName(token string) bool {
	return token != "" && isWordByte(token, 0) || strings.HasPrefix(token, "_")
}

func unquoted(token string) string { return strings.Trim(token, `"'`) }

// readItems reads up to the bracket that closes opener, and returns the last name that was read. The callee is
// that of a call, or empty.
func (r *tagReader) readItems(outer setting, opener, callee string) (last string) {
	place, index, inCondition, lookedUp := outer, 0, false, ""
	for r.peek(0) != "" {
		previous, token := r.peek(-1), r.peek(0)
		r.next++
		follows := previous == "]" || previous == ")" || isName(previous) && !keywords.has(previous)
		own := place
		if inCondition {
			own = setting{suspicion: harmless}
		}
		isLookup := callee != "" && !takesSecret().MatchString(callee) && (index == 0 || !strings.HasSuffix(callee, "get"))
		if isLookup && (token == "(" && !follows || isString(token)) {
			own = setting{suspicion: harmless}
		}
		switch {
		case token == ")", token == "]", token == "}":
			return lookedUp
		case token == ",":
			place, index, inCondition = outer, index+1, false
			if strings.HasSuffix(callee, "get") && settingAt(lookedUp).suspicion > outer.suspicion {
				place = settingAt(lookedUp)
			}
		case token == "if", token == "elif", token == "else":
			inCondition = token != "else"
		case r.peek(0) == ":" && opener == "{", r.peek(0) == "=" && isName(token):
			place, callee = outer.below(unquoted(token)), ""
		case token == "[" && follows:
			if key := r.readItems(setting{suspicion: harmless}, token, ""); key != "" {
				last = r.noteName(key, own, inCondition)
			}
		case token == "(" && follows:
			if key := r.readArguments(own, last, previous); key != "" {
				last = r.noteName(key, own, inCondition)
			}
		case token == "(", token == "[", token == "{":
			r.readNested(own, token, inCondition)
		case isString(token):
			if index == 0 && lookedUp == "" {
				lookedUp = unquoted(token)
			}
			if (previous == "or" || previous == "==" || previous == "!=") && settingAt(last).suspicion == certain {
				own = settingAt(last)
			}
			r.readString(own)
		case isName(token) && previous != "|" && !keywords.has(token) && previous != "is":
			if r.peek(0) != "(" || previous == "." {
				last = r.noteName(token, own, inCondition)
			}
		}
	}
	return lookedUp
}

// readNested reads what stands in brackets. A secret in a map or a list does not make all of that one.
func (r *tagReader) readNested(place setting, opener string, inCondition bool) {
	reads := r.reads
	r.readItems(place, opener, "")
	if opener == "{" || inCondition {
		r.reads = reads
	}
}

// readArguments reads those of a call, and returns the key that it looks up, if it does.
func (r *tagReader) readArguments(place setting, last, previous string) (key string) {
	callee := previous
	if previous == "]" {
		callee = last
	}
	if (callee == "default" || callee == "d") && settingAt(last).suspicion > place.suspicion {
		place = settingAt(last)
	} else if strings.HasSuffix(callee, "gen_password") {
		place = settingAt("password")
	}
	reads := r.reads
	key = r.readItems(place, "(", callee)
	if previous == last && r.peek(-1) == ")" && !takesSecret().MatchString(callee) {
		// The arguments of a method seldom become its result.
		r.reads = reads
	}
	if !strings.HasSuffix(callee, "get") {
		return ""
	}
	return key
}

// noteName takes a variable, an attribute or a key, if its value is used and nothing further is looked up in it.
func (r *tagReader) noteName(name string, place setting, inCondition bool) string {
	goesOn := r.peek(0) == "(" || r.peek(0) == "[" && isString(r.peek(1)) || r.peek(0) == "." && (r.peek(2) != "(" || r.peek(1) == "get" && isString(r.peek(3)))
	if goesOn || inCondition {
		return name
	}
	if place.suspicion == certain {
		r.feeding[name] = true
	}
	r.reads = append(r.reads, name)
	return name
}

// readString takes the literal that was just passed if it is secret, or else the secrets in it.
func (r *tagReader) readString(place setting) {
	at := r.offsets[r.next-1]
	start, end := r.start+at[0]+1, r.start+at[1]-1
	text := r.original[start:end]
	if place.hides(text) && (len(text) >= shortest || r.peek(0) != "~" && r.peek(-2) != "~") {
		r.found = append(r.found, stretch{start, end, labelFor(place.name), text})
		return
	}
	for _, inner := range scan(text, setting{}).found {
		inner.start, inner.end = start+inner.start, start+inner.end
		r.found = append(r.found, inner)
	}
}
