package secrets

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// extent says where a value without quotes ends.
type extent int

const (
	toLineEnd extent = iota
	toWordEnd
)

var (
	anyName = memo.Regexp(`[A-Za-z_][\w.-]*`)
	// The groups of separator match an assignment, the end of an XML tag, a further argument, and plain space.
	separator = memo.Regexp(`^(?:(\\?["']?\]?[ \t]*(?:=>|:=|=|:)[ \t]*)|(>)|(["'](?:, *| +value=)|, *value: +)|([ \t]+))`)
	quoted    = memo.Regexp(`^[ub]?(?:\\"(.*?)\\"|"((?:\\.|[^"\\])*)"|'((?:''|\\.|[^'\\])*)'|["'](.*))`)
	// wordEnd matches what ends a value in a command, a query, a connection string or a flow map.
	wordEnd = memo.Regexp(`\\n|[&;,][\w .-]+=|[;,)}\]"'\\]*(?:\s|$)|["'][,:)}\]]`)
	// code matches what a script assigns.
	code = memo.Regexp(`^(?:[A-Za-z_]+(?:\.\w+)*[(\[].*[)\]];?$|self\.)`)
	// settingWord matches what stands before a name and its value, in a directive that sets any.
	settingWord = memo.Regexp(`(?:^|\s)(?:SetEnv|ENV|setenv|setx|\w+_param|neighbor \S+) +$`)
	// afterStateID matches the function with which a report follows the ID of a state.
	afterStateID = memo.Regexp(`^\([a-z][a-z0-9_]*\.[a-z_]+(?:\)$| )`)
	lineEnd      = memo.Regexp(`[;,]?(?:\s+#.*)?$`)
	// flowItem matches a scalar of a flow collection, with the colon that makes it a key, or else one mark.
	flowItem = memo.Regexp(`[ub]?("(?:\\.|[^"\\])*"|'[^']*'|[^\s,:{}\[\]](?:[^,:{}\[\]]|:[^\s,"'{}\[\]])*)( *:)?|[,{}\[\]]`)
)

// readEntries finds each secret name of a line, and takes the value that follows it.
func (s *scanner) readEntries(start, end int) {
	line := s.text[start:end]
	lead := lineStart().FindString(line)
	for _, at := range anyName().FindAllStringIndex(line, -1) {
		before, name, after := line[:at[0]], line[at[0]:at[1]], line[at[1]:]
		if hintsIn(name)&secretName == 0 || strings.HasSuffix(before, "/") && before != lead {
			continue
		}
		place, marks := setting{}.below(name), separator().FindStringSubmatch(after)
		if place.suspicion <= ordinary || marks == nil || len(marks[0]) == len(after) {
			continue
		}
		e := entry{
			place: place, before: before, marks: marks[0], rest: after[len(marks[0]):],
			isFirst: len(strings.TrimRight(before, `"'$`)) <= len(lead), inComment: strings.ContainsAny(lead, "#;/"),
		}
		from := end - len(e.rest)
		switch {
		case marks[1] != "" && e.isAssignment():
			s.readValue(from, end, place, e.extent())
		case marks[2] != "" && strings.HasSuffix(before, "<"):
			content, _, _ := strings.Cut(e.rest, "</")
			s.judge(from, from+len(content), place)
		case marks[3] != "" && e.isPair(), marks[4] != "" && e.isDirective():
			s.readValue(from, end, place, toWordEnd)
		}
	}
	s.readNamedValue(start, end)
}

// entry is a secret name in a line, with what stands around it.
type entry struct {
	place               setting
	before, marks, rest string
	isFirst, inComment  bool
}

func (e entry) isQuoted() bool { return quoted().MatchString(e.rest) }

// isAssignment passes over prose, code, and paths such as db:password:old.
func (e entry) isAssignment() bool {
	switch {
	case e.rest[0] == '=' && strings.HasSuffix(e.marks, "="), opening().MatchString(e.rest) && e.rest[0] != '!' && e.rest[0] != '&' && strings.Contains(e.marks, ":"):
		return false
	case strings.HasSuffix(e.marks, "= ") && code().MatchString(e.rest):
		return false
	case e.marks == ":" && !e.isQuoted():
		return e.isFirst && !strings.ContainsAny(e.rest, ": ")
	case strings.Contains(e.marks, " ") && !e.isQuoted() && (e.inComment || !e.isFirst && !strings.ContainsAny(e.before, "{[,")):
		first, more, _ := strings.Cut(e.rest, " ")
		return more == "" || !isWord(strings.TrimRight(first, ",."))
	}
	return true
}

func (e entry) extent() extent {
	if e.isFirst && !e.inComment && strings.Contains(e.marks, " ") {
		return toLineEnd
	}
	return toWordEnd
}

// isPair is for define('PASSWORD', 'x'), name="password" value="x" and {name: PASSWORD, value: x}.
func (e entry) isPair() bool {
	return strings.Contains(e.marks, "value") || e.isQuoted() && e.place.suspicion == certain && strings.HasSuffix(strings.TrimRight(e.before, `"' `), "(")
}

// isDirective is for requirepass x and --password x, in which only a space follows the name.
func (e entry) isDirective() bool {
	first, more, _ := strings.Cut(e.rest, " ")
	switch {
	case e.rest[0] == '-' || e.rest[0] == '{' || e.rest[0] == '[' && more != "" || afterStateID().MatchString(e.rest):
		return false
	case strings.HasSuffix(e.before, "--"):
		return e.place.suspicion == certain || isWord(e.place.name)
	case strings.HasSuffix(e.before, " -"):
		// Not mysql's -p, with a password that ends in "pass".
		return e.place.suspicion == certain && (e.place.name[0] != 'p' || strings.HasPrefix(e.place.name, "pass"))
	case e.place.suspicion == certain && more == "" && settingWord().MatchString(e.before):
		return true
	case e.isFirst && !e.inComment && (more == "" || e.isQuoted() || e.place.suspicion == certain && strings.HasSuffix(e.place.name, "community")):
		return true
	}
	return e.place.suspicion == certain && (e.isQuoted() && !e.inComment || isMixed(first) && !readsAsSetting(strings.TrimRight(first, ".,:;)")))
}

// readNamedValue is for a list of maps in which the line "name: PASSWORD" comes before "value: x", and for the like in XML.
func (s *scanner) readNamedValue(start, end int) {
	if line := strings.TrimLeft(s.text[start:end], " \t-"); !strings.HasPrefix(line, "name:") && !strings.HasPrefix(line, "<") {
		return
	}
	pair := namedValue().FindStringSubmatchIndex(s.text[start:])
	if pair == nil {
		return
	}
	pair = slices.DeleteFunc(pair, func(offset int) bool { return offset < 0 })
	if place := (setting{}).below(s.text[start+pair[2] : start+pair[3]]); place.suspicion > ordinary && start+pair[3] <= end {
		s.readValue(start+pair[4], start+pair[5], place, toLineEnd)
	}
}

var namedValue = memo.Regexp(`^(?:[ -]*name: +["']?([\w.:-]+)["']?\r?\n[ -]*value: +([^\r\n]+)` +
	`|\s*<name>([\w.-]+)</name>\s*<value>([^<\r\n]+)|\s*<([\w.-]+)>\s*\n\s*([^<\s]+)\s*</|\s*<\w+ (?:key|name)="([\w.-]+)">([^<\r\n]+))`)

// readValue takes the value that starts a stretch of a line.
func (s *scanner) readValue(start, end int, place setting, e extent) {
	rest := s.text[start:end]
	if groups := quoted().FindStringSubmatchIndex(rest); groups != nil {
		// Where more follows the quotes, they were part of the value.
		if after := rest[groups[1]:]; e == toWordEnd || after == "" || strings.ContainsRune(" \t,;}]", rune(after[0])) {
			for i := 2; i < len(groups); i += 2 {
				if groups[i] >= 0 {
					s.judge(start+groups[i], start+groups[i+1], place)
				}
			}
			return
		}
	}
	if strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "{") && !strings.HasPrefix(rest, "{%") && !strings.HasPrefix(rest, "{{") {
		start += s.readFlow(start, end, place)
		rest = s.text[start:end]
		if rest == "" || strings.ContainsRune(" ,;)}]\"'", rune(rest[0])) {
			return
		}
	}
	ending := lineEnd
	if e == toWordEnd {
		ending = wordEnd
	}
	s.judge(start, start+ending().FindStringIndex(rest)[0], place)
}

// readFlow takes the secrets of a list or a map in brackets, and returns its length.
func (s *scanner) readFlow(start, end int, place setting) int {
	var open []setting
	for _, at := range flowItem().FindAllStringSubmatchIndex(s.text[start:end], -1) {
		switch item := s.text[start+at[0] : start+at[1]]; {
		case item == "[", item == "{":
			open = append(open, place)
		case item == "]", item == "}":
			open = open[:len(open)-1]
			if len(open) == 0 {
				return at[1]
			}
		case item == ",":
			place = open[len(open)-1]
		case at[4] >= 0 && stateFunction().MatchString(s.text[start+at[2]:start+at[3]]) && strings.HasPrefix(s.text[start+at[1]:], " ["):
			place = setting{}
		case at[4] >= 0:
			place = open[len(open)-1].below(strings.Trim(s.text[start+at[2]:start+at[3]], `"'`))
		case place.suspicion > ordinary:
			s.readValue(start+at[0], start+at[0]+len(strings.TrimSpace(item)), place, toLineEnd)
		}
	}
	return end - start
}
