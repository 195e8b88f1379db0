package syntax

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// maxNesting bounds the blocks within blocks. Python refuses to compile deeper ones.
const maxNesting = 100

// nester pairs each tag that opens a block with the tags that continue and close it.
type nester struct {
	file   *source.File
	rest   []Node
	depth  int
	closed []*Compound
}

// nest builds the tree of a file's nodes, or panics with a bailout.
func nest(file *source.File, nodes []Node) Body {
	n := nester{file: file, rest: nodes}
	body, end := n.body()
	if end != nil {
		panic(bailout{n.stray(end.Head())})
	}
	return body
}

// body reads up to a tag that ends one, and takes that too. At the end of the file it is nil.
func (n *nester) body() (body Body, end Tag) {
	for len(n.rest) > 0 {
		node := n.rest[0]
		n.rest = n.rest[1:]
		if tag, isTag := node.(Tag); isTag {
			if keyword := tag.Head().Keyword; keyword == "elif" || keyword == "else" || strings.HasPrefix(keyword, "end") {
				return body, tag
			}
			if closer := closerOf(tag); closer != "" {
				node = n.compound(tag, closer)
			}
		}
		body = append(body, node)
	}
	return body, nil
}

// closerOf is the keyword of the end tag that a tag needs, if any.
func closerOf(tag Tag) string {
	switch keyword := tag.Head().Keyword; keyword {
	case "if", "for", "macro", "call", "filter", "with", "block", "autoescape", "profile":
		return "end" + keyword
	case "load_yaml", "load_json", "load_text":
		return "endload"
	}
	if _, captures := tag.(*Capture); captures {
		return "endset"
	}
	return ""
}

func (n *nester) compound(opener Tag, closer string) *Compound {
	head := opener.Head()
	n.depth++
	if n.depth > maxNesting {
		panic(bailout{n.errorAt(head, "blocks are nested more than %d levels deep", maxNesting)})
	}
	c := &Compound{}
	for tag := opener; c.Closer == nil; {
		body, next := n.body()
		c.Clauses = append(c.Clauses, Clause{tag, body})
		switch {
		case next == nil:
			panic(bailout{n.unclosed(head, closer)})
		case next.Head().Keyword == closer:
			c.Span, c.Closer = Span{head.Start, next.Bounds().End}, next
		case !mayFollow(next.Head().Keyword, tag.Head().Keyword):
			panic(bailout{n.misplaced(next.Head(), head, closer)})
		}
		tag = next
	}
	if block, isBlock := opener.(*Block); isBlock {
		n.checkBlock(block, c)
	}
	n.depth--
	n.closed = append(n.closed, c)
	return c
}

func mayFollow(clause, previous string) bool {
	afterTest := previous == "if" || previous == "elif"
	return clause == "elif" && afterTest || clause == "else" && (afterTest || previous == "for")
}

func (n *nester) checkBlock(block *Block, c *Compound) {
	if closer := c.Closer.(*EndBlock); closer.Name != "" && closer.Name != block.Name {
		panic(bailout{n.errorAt(closer.Head(), "this closes the block '%s', not '%s'", block.Name, closer.Name)})
	}
	if block.Required && slices.ContainsFunc(c.Clauses[0].Body, isContent) {
		panic(bailout{n.errorAt(block.Head(), "a required block can hold only comments and whitespace")})
	}
}

func isContent(node Node) bool {
	text, isText := node.(*Text)
	return !isText || strings.TrimSpace(text.Value) != ""
}

func (n *nester) errorAt(tag *Header, format string, args ...any) *source.Error {
	return source.Errorf(n.file.At(tag.Start), format, args...)
}

// unclosed is the failure for a file that ends inside a block.
func (n *nester) unclosed(opener *Header, closer string) *source.Error {
	err := n.errorAt(opener, "this '%s' is never closed", opener.Keyword)
	err.Hint = "the file ends before its '" + closer + "'"
	if opener.Keyword == "set" {
		err.Hint = "a set without '= value' opens a block, which endset closes"
	}
	return n.withLikelyCulprit(err, opener)
}

// misplaced is the failure for a tag that continues or closes a block which is not the innermost.
func (n *nester) misplaced(tag, opener *Header, closer string) *source.Error {
	return n.withLikelyCulprit(n.errorAt(tag, "expected '%s', found '%s'", closer, tag.Keyword).
		WithNote(n.file.At(opener.Start), "the '%s' that is still open starts at", opener.Keyword), opener)
}

// stray is the failure for a tag that continues or closes a block outside any.
func (n *nester) stray(tag *Header) *source.Error {
	err := n.errorAt(tag, "unexpected '%s': no block is open", tag.Keyword)
	if len(n.closed) == 0 {
		return err
	}
	last := n.closed[len(n.closed)-1]
	return err.WithNote(n.file.At(last.Closer.Bounds().Start), "the last one, the '%s' on line %d, ends at",
		last.Opener().Head().Keyword, n.file.At(last.Start).Line())
}

// withLikelyCulprit finds the inner block that, going by indentation, took the end tag meant for an outer one.
func (n *nester) withLikelyCulprit(err *source.Error, outer *Header) *source.Error {
	for _, inner := range n.closed {
		opener, closer := inner.Opener().Head(), inner.Closer.Head()
		if opener.Start > outer.Start && opener.Keyword == outer.Keyword &&
			n.indentation(closer) >= 0 && n.indentation(closer) < n.indentation(opener) {
			return err.WithNote(n.file.At(opener.Start), "going by indentation, the '%s' that lacks its '%s' is at", opener.Keyword, closer.Keyword)
		}
	}
	return err
}

// indentation counts the blanks before a tag's keyword, inside the tag too. It is -1 if text precedes the tag.
func (n *nester) indentation(tag *Header) int {
	before := n.file.Text[:tag.Start]
	rest := strings.TrimRight(before, " \t")
	if rest != "" && !strings.HasSuffix(rest, "\n") {
		return -1
	}
	inside, _, _ := strings.Cut(n.file.Text[tag.Start:tag.End], tag.Keyword)
	return len(before) - len(rest) + strings.Count(inside, " ")
}
