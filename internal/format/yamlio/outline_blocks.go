package yamlio

// blockHeader is what the line that opens a block scalar says.
type blockHeader struct {
	folded   bool
	chomping byte // '+', '-' or 0
	step     int  // the indentation, or 0 if the text shows it
}

// blockScalar lifts a literal block, whose lines are its value. It rewrites a folded one with the
// least indentation and states that in the header, so that yaml.v3 accepts a leading tab.
func (o *outliner) blockScalar() *fault {
	start, parent := o.pos, max(o.indent, 0)
	header, f := o.blockHeader()
	indent := parent + header.step
	if f == nil && header.step == 0 {
		indent, f = o.detectIndent(parent + 1)
	}
	if f != nil {
		return f
	}
	// At the start of a line, the stand-in for a lifted scalar would be taken for a key.
	rewritten := header.folded || len(o.yaml) == o.lineOpener
	if rewritten {
		o.addSpot(decodedQuoted, start, 0)
		o.yaml = append(o.yaml, o.text[start], '1', max(header.chomping, ' '), '\n')
		o.copyBlockLines(indent, parent+1, '+')
	} else {
		from := len(o.yaml)
		o.copyBlockLines(indent, 0, header.chomping)
		o.literals, o.yaml = append(o.literals, string(o.yaml[from:])), o.yaml[:from]
		o.lift(liftedLiteral, start, len(o.literals)-1)
	}
	if o.column() < indent && o.at(o.pos) == '\t' {
		return o.tabFault(o.pos)
	}
	o.tokenEnd, o.keyAllowed, o.afterBlock, o.lineEnded = o.lineStart, true, true, rewritten
	return nil
}

func (o *outliner) blockHeader() (blockHeader, *fault) {
	start, header := o.pos, blockHeader{folded: o.text[o.pos] == '>'}
	for o.pos++; ; o.pos++ {
		if c := o.at(o.pos); (c == '+' || c == '-') && header.chomping == 0 {
			header.chomping = c
		} else if '1' <= c && c <= '9' && header.step == 0 {
			header.step = int(c - '0')
		} else {
			break
		}
	}
	end := o.pos
	o.skipSpaces(!o.pure)
	if o.at(o.pos) == '#' && (o.pos > end || !o.pure) {
		o.pos = o.lineEnd(o.pos)
	}
	switch {
	case o.at(o.pos) == '\t':
		return header, o.tabFault(o.pos)
	case !o.takeBreak() && o.pos < len(o.text):
		return header, faultAt(o.pos, "expected the line to end after '%s', which starts a block of text", o.text[start:end]).
			hinting(quoteHint(o.text[start]))
	}
	return header, nil
}

// detectIndent looks ahead for the indentation of a block scalar's first line of text.
func (o *outliner) detectIndent(least int) (int, *fault) {
	defer func(pos, lineStart int) { o.pos, o.lineStart = pos, lineStart }(o.pos, o.lineStart)
	indent := least
	for more := o.pos < len(o.text); more; more = o.takeBreak() {
		o.skipSpaces(false)
		indent = max(indent, o.column())
	}
	if o.at(o.pos) == '\t' && !o.pure {
		return 0, o.tabFault(o.pos)
	}
	return indent, nil
}

// copyBlockLines copies the lines that have this indentation, giving them a new one.
func (o *outliner) copyBlockLines(indent, newIndent int, chomping byte) {
	stripped, clipped := len(o.yaml), len(o.yaml)
	for o.pos < len(o.text) {
		o.skipSpaces(false)
		o.pos = min(o.pos, o.lineStart+indent)
		if o.column() < indent && o.breakAt(o.pos) == 0 {
			break
		}
		if end := o.lineEnd(o.pos); end > o.pos {
			o.writeSpaces(newIndent)
			o.copyToken(end)
			stripped = len(o.yaml)
			o.copyBreak()
			clipped = len(o.yaml)
		} else {
			o.copyBreak()
		}
	}
	switch chomping {
	case '-':
		o.yaml = o.yaml[:stripped]
	case 0:
		o.yaml = o.yaml[:clipped]
	}
}

// copyBreak copies a line break as a newline. Only the separators U+2028 and U+2029 stay what they are.
func (o *outliner) copyBreak() {
	if size := o.breakAt(o.pos); size == len("\u2028") {
		o.yaml = append(o.yaml, o.text[o.pos:o.pos+size]...)
	} else if size > 0 {
		o.yaml = append(o.yaml, '\n')
	}
	o.takeBreak()
}
