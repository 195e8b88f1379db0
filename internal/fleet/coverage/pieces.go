package coverage

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// piece is a part of one line that is rendered whole or not at all. Comments and spacing are no pieces.
type piece struct {
	offset  int
	text    string // without what cannot matter
	count   int    // of the renders that reached it
	stretch *account.Stretch
	// unmatched marks what a top file gives out under a target that selects no minion.
	unmatched bool
	inert     bool // it can make no difference, yet has a name, since snapshots list it
}

func (p piece) rendered() bool { return p.count > 0 && !p.unmatched }

var (
	// spacing finds the blanks of a tag. Its groups are what must stay: a string, and one blank between two words.
	spacing = memo.Regexp(`('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|\b(\s)\s*\b|\s+`)
	// beforeComment is a line of YAML or Python up to a # that stands outside quotes.
	beforeComment = memo.Regexp(`^((?:[^'"#]|'[^']*'|"(?:[^"\\]|\\.)*"|[^\s'"]#|\w\w')*?)(?:^|\s)#`)
	// blockHeader ends the line before YAML's block of text, in which a # is no comment.
	blockHeader = memo.Regexp(`(?:^|\s)[|>][-+0-9]*\s*$`)
)

// piecesOf cuts a file up. One that is not text is a single piece.
func (t *Tally) piecesOf(file *source.File) []piece {
	u := t.useOf(file)
	if !isText(file) {
		return []piece{{text: digest(file.Text), count: u.whole}}
	}
	parts := t.partsOf(file)
	pieces, counts := cut(file, parts), u.counts(file, u.reached)
	if parts.Probes == 0 && isSLS(file.Name) && len(pieces) > 0 && !strings.HasPrefix(file.Text, "#!") {
		pieces = append(pieces, piece{offset: pieces[0].offset, text: "(not a template)", stretch: pieces[0].stretch})
	}
	// These break a script.
	if at := strings.Index(file.Text, "\r\n"); at >= 0 && !hasComments(file) && !isTemplate(file.Name) && !u.read() {
		pieces = append(pieces, piece{offset: at, text: "(line ends of Windows)"})
	}
	for i := range pieces {
		p := &pieces[i]
		p.count, p.unmatched = counts[p.offset], p.stretch.Writes() && u.unmatched(*p)
		p.inert = p.stretch != nil && p.stretch.Kind == account.Text && isInert(file.Name, p.text)
	}
	return pieces
}

// isInert is for the start of a YAML document, and for a comment in map.jinja, whose own text no one prints.
func isInert(name, text string) bool {
	return text == "---" && isSLS(name) || path.Base(name) == "map.jinja" && strings.HasPrefix(strings.TrimSpace(text), "# ")
}

func isText(file *source.File) bool {
	const largestTemplate = 4 << 20
	return len(file.Text) <= largestTemplate && !strings.Contains(file.Text, "\x00")
}

// partsOf takes a file that is no valid template for plain text.
func (t *Tally) partsOf(file *source.File) *account.Parts {
	options, err := t.session.JinjaOptions(isSLS(file.Name))
	if err == nil && path.Ext(file.Name) != ".py" {
		if parts, err := t.session.Parts(file, options); err == nil {
			return parts
		}
	}
	return &account.Parts{File: file, Stretches: []account.Stretch{{End: len(file.Text), Kind: account.Text}}}
}

func cut(file *source.File, parts *account.Parts) (pieces []piece) {
	stretches := innermost(parts)
	comments := commentFinder{applies: hasComments(file), isPython: path.Ext(file.Name) == ".py", blockIndent: -1}
	lineStart := 0
	for line := range strings.Lines(file.Text) {
		comment, lineEnd := lineStart+comments.find(textOnly(line, stretches[lineStart:])), lineStart+len(line)
		for start, end := lineStart, lineStart; start < lineEnd; start = end {
			stretch := stretches[start]
			for end < lineEnd && stretches[end] == stretch {
				end++
			}
			if stretch == nil {
				continue
			}
			text := file.Text[start:end]
			if stretch.Kind != account.Text {
				text = spacing().ReplaceAllString(text, "$1$2")
			} else if end == lineEnd || comment < end || !stretches[end].Writes() {
				text = strings.TrimRight(file.Text[start:max(start, min(end, comment))], " \t\r\n")
			}
			if text != "" {
				pieces = append(pieces, piece{offset: start, text: text, stretch: stretch})
			}
		}
		lineStart = lineEnd
	}
	return pieces
}

// textOnly is a line with braces in place of its prints, and blanks in place of its tags and Jinja comments.
func textOnly(line string, stretches []*account.Stretch) string {
	text := []byte(line)
	for i := range text {
		if !stretches[i].Writes() {
			text[i] = ' '
		} else if stretches[i].Kind == account.Print {
			text[i] = '{'
		}
	}
	return string(text)
}

// hasComments reports whether a # starts a comment in the file. In a managed file's template, it is output like any other.
func hasComments(file *source.File) bool {
	return file.Name == "" || slices.Contains([]string{".sls", ".yaml", ".yml", ".py"}, path.Ext(file.Name))
}

// commentFinder reads a file line by line.
type commentFinder struct {
	applies     bool
	isPython    bool
	started     bool
	inString    bool // of Python, between triple quotes
	blockIndent int  // of the line that opened the block of text being read, or -1
}

// find is where a line's comment starts, or else its length.
func (c *commentFinder) find(line string) int {
	isHeader := !c.started && (strings.HasPrefix(line, "#!") || strings.HasPrefix(line, "#cloud-config"))
	wasInString := c.inString
	c.started, c.inString = true, c.inString != (c.isPython && (strings.Count(line, `"""`)+strings.Count(line, "'''"))%2 == 1)
	content := strings.TrimLeft(line, " \t")
	indent := len(line) - len(content)
	if !c.applies || isHeader || wasInString || c.blockIndent >= 0 && (indent > c.blockIndent || strings.TrimSpace(content) == "" || content[0] == '{') {
		return len(line)
	}
	if strings.Contains(line, "#") {
		if found := beforeComment().FindStringSubmatch(line); found != nil {
			line = found[1]
		}
	}
	c.blockIndent = -1
	if strings.ContainsAny(line, "|>") && blockHeader().MatchString(line) {
		c.blockIndent = indent
	}
	return len(line)
}

func digest(parts ...string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}
