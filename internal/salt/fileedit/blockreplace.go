package fileedit

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// block is what file.blockreplace writes.
type block struct {
	start, end string // the markers
	content    string
	endsLine   bool   // the end marker has a line of its own
	lineEnd    string // that of the file's first line
}

func (e *editor) blockreplace(text string) string {
	e.exclusive("append_if_not_found", "prepend_if_not_found", "insert_before_match", "insert_after_match")
	if strings.HasPrefix(text, "\ufeff") {
		e.refuse("the file has a byte order mark")
	}
	lines := slices.Collect(strings.Lines(text))
	b := e.block()
	if len(lines) > 0 && strings.HasSuffix(lines[0], "\r\n") {
		b.lineEnd = "\r\n"
	}
	var edited strings.Builder
	inside, found := false, false
	for _, line := range lines {
		switch end := strings.Index(line, b.end); {
		case strings.Contains(line, b.start):
			inside = true
			edited.WriteString(line)
		case !inside:
			edited.WriteString(line)
		case end >= 0:
			inside, found = false, true
			edited.WriteString(b.upTo(line[end:]))
		}
	}
	if inside {
		e.findNoPlace("the file has the marker '%s', but not '%s' after it", b.start, b.end)
	}
	if found {
		return e.result(text, edited.String())
	}
	return e.result(text, e.addBlock(b, text, lines))
}

func (e *editor) block() block {
	switch given := e.Arguments.Get("content"); given.(type) {
	case nil, value.Str, value.ByteStr, value.Bytes, value.Markup, *value.SLSString:
	default:
		e.keep("content", value.AttributeError.New("the content of file.blockreplace must be a string, and is of the type %s", given.Type()))
	}
	b := block{
		start:   e.text("marker_start", "#-- start managed zone --"),
		end:     e.text("marker_end", "#-- end managed zone --"),
		content: e.text("content", ""),
		lineEnd: "\n",
	}
	for _, line := range e.Accumulated {
		if b.content != "" {
			b.content += "\n"
		}
		b.content += e.str(line)
	}
	b.content += e.portable(strings.Join(e.Sources, ""))
	b.endsLine = e.flag("append_newline") || !e.has("append_newline") && !strings.HasSuffix(b.content, "\n")
	return b
}

// upTo is the content, and then the line that ends the block.
func (b block) upTo(last string) string {
	content := strings.ReplaceAll(strings.ReplaceAll(b.content, "\r\n", "\n"), "\n", b.lineEnd)
	if b.endsLine {
		content += b.lineEnd
	}
	return content + strings.TrimRight(last, "\r\n") + b.lineEnd
}

func (e *editor) addBlock(b block, text string, lines []string) string {
	whole := b.start + b.lineEnd + b.upTo(b.end)
	switch {
	case e.flag("prepend_if_not_found"):
		return whole + text
	case e.flag("append_if_not_found"):
		return endLine(text, b.lineEnd) + whole
	}
	for after, argument := range []string{"insert_before_match", "insert_after_match"} {
		if !e.flag(argument) {
			continue
		}
		if at := slices.IndexFunc(lines, e.compile(argument, e.text(argument, ""), 0).isIn); at >= 0 {
			return strings.Join(slices.Insert(lines, at+after, whole), "")
		}
	}
	e.findNoPlace("the file lacks the marker '%s', and nothing says where to add it", b.start)
	return text
}
