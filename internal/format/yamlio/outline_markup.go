package yamlio

import (
	"strconv"
	"strings"
)

// documentStage is how far the lexical pass has come through the one document that it allows.
type documentStage uint8

const (
	beforeDocument documentStage = iota
	inDirectives
	inDocument
	afterDocument
)

// bareTag stands in for "!", which yaml.v3 would drop.
const bareTag, bareTagSpelling = "\x00", "!<%00>"

// markerAt reports whether the line that starts at i starts with "---" or "...".
func (o *outliner) markerAt(i int) bool {
	c := o.at(i)
	return (c == '-' || c == '.') && o.at(i+1) == c && o.at(i+2) == c && o.blankAt(i+3)
}

func (o *outliner) enterContent() *fault {
	switch o.stage {
	case inDirectives:
		return faultAt(o.pos, "expected '---' after the %% directive")
	case afterDocument:
		return faultAt(o.pos, "found more text after '...' ended the document")
	}
	o.stage = inDocument
	return nil
}

func (o *outliner) checkEnd() *fault {
	if o.stage == inDirectives {
		return o.enterContent()
	}
	if o.flowDepth > 0 {
		return unclosedBracket(o.text, o.flowStart)
	}
	return nil
}

// documentLine handles a directive or a document marker.
func (o *outliner) documentLine() *fault {
	c := o.text[o.pos]
	switch {
	case c == '.' && o.stage < inDocument:
		return faultAt(o.pos, "found '...' before any document")
	case c == '%' && o.stage >= inDocument:
		return o.reservedFault()
	case c == '-' && o.stage >= inDocument:
		return faultAt(o.pos, "found a second document, but Salt reads only a single document").
			hinting("remove this '---'; it may have come from an included file")
	}
	o.startLine()
	o.trace()
	o.keyAllowed = false
	switch c {
	case '%':
		o.stage = inDirectives
		return o.directive()
	case '-':
		o.stage = inDocument
	default:
		o.stage = afterDocument
	}
	o.copyToken(o.pos + len("---"))
	return nil
}

func (o *outliner) directive() *fault {
	end, nameEnd := o.lineEnd(o.pos), o.nameEnd(o.pos+1)
	name, line := o.text[o.pos+1:nameEnd], o.text[o.pos:end]
	if name == "" || !o.blankAt(nameEnd) {
		return o.reservedFault()
	}
	if o.at(nameEnd) == '\t' && o.pure {
		return o.tabFault(nameEnd)
	}
	if name != "YAML" && name != "TAG" {
		if !o.pure {
			return faultAt(o.pos, "unknown directive %%%s", name)
		}
		o.pos = end
		return nil
	}
	line, _, _ = strings.Cut(line, "#")
	if tab := strings.IndexByte(line, '\t'); tab >= 0 && o.pure {
		return o.tabFault(o.pos + tab)
	}
	if name == "TAG" {
		o.copyToken(end)
		return nil
	}
	version := strings.Trim(line[len("%YAML"):], " \t")
	if !o.readsVersion(version) {
		return faultAt(o.pos, "this Salt cannot read YAML of version %q", version)
	}
	o.yaml = append(o.yaml, "%YAML 1.1"...)
	o.pos = end
	return nil
}

func (o *outliner) readsVersion(version string) bool {
	before, after, _ := strings.Cut(version, ".")
	major, _ := strconv.ParseUint(before, 10, 64)
	minor, err := strconv.ParseUint(after, 10, 64)
	return err == nil && major == 1 && (o.pure || minor == 1 || minor == 2 && !o.strict)
}

// nameEnd is the end of the letters, digits, hyphens and underscores from i on.
func (o *outliner) nameEnd(i int) int {
	for c := o.at(i); isDigit(c) || isLetter(c) || c == '-' || c == '_'; c = o.at(i) {
		i++
	}
	return i
}

func (o *outliner) anchorOrAlias() *fault {
	o.markKey()
	end := o.nameEnd(o.pos + 1)
	name := o.text[o.pos+1 : end]
	if name == "" || !o.blankAt(end) && strings.IndexByte("?:,]}%@`", o.text[end]) < 0 {
		return faultAt(o.pos, "'%c' must be followed by the name of an anchor: letters, digits, '-' and '_'", o.text[o.pos]).
			hinting(quoteHint(o.text[o.pos]))
	}
	first, defined := o.anchors[name]
	switch isAlias := o.text[o.pos] == '*'; {
	case isAlias && !defined:
		return faultAt(o.pos, "undefined alias *%s: no anchor &%[1]s comes before it", name).hinting(quoteHint('*'))
	case isAlias:
		// The anchor may be in a part of the outline that is parsed separately.
		o.lift(aliasSpot, o.pos, end)
		o.pos = end
	case defined:
		return faultAt(o.pos, "duplicate anchor &%s", name).noting(first, "first defined at")
	default:
		if o.anchors == nil {
			o.anchors = map[string]int{}
		}
		o.anchors[name] = o.pos
		o.addSpot(anchorSpot, o.pos, 0)
	}
	o.copyToken(end)
	return nil
}

// tag finds the end of a tag, whose spelling yaml.v3 checks.
func (o *outliner) tag() *fault {
	o.markKey()
	o.addSpot(tagSpot, o.pos, 0)
	end := o.pos + 1
	takesPunctuation := o.pure || o.strict
	for verbatim := o.at(end) == '<'; !o.blankAt(end); end++ {
		c := o.text[end]
		if !takesPunctuation && !verbatim && c == ',' && o.flowDepth > 0 {
			break
		}
		if !takesPunctuation && !verbatim && (c == ',' || c == '[' || c == ']') {
			return faultAt(end, "expected a space after the tag").hinting(quoteHint('!'))
		}
		verbatim = verbatim && c != '>'
	}
	if tag := o.text[o.pos:end]; tag == "!" || tag == "!<!>" {
		o.yaml = append(o.yaml, bareTagSpelling...)
		o.pos = end
	}
	o.copyToken(end)
	return nil
}
