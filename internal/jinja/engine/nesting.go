package engine

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/source"
)

// closedBlock is a tag and the end tag that it was paired with.
type closedBlock struct{ opener, closer *syntax.Header }

// unclosed is the failure for a file that ends inside a block.
func (b *builder) unclosed() bailout {
	open := b.open[len(b.open)-1]
	err := b.errorAt(open.opener.Start, "this '%s' is never closed", open.opener.Keyword)
	err.Hint = "the file ends before its '" + open.closer + "'"
	if open.opener.Keyword == "set" {
		err.Hint = "a set without '= value' opens a block, which endset closes"
	}
	return bailout{b.withLikelyCulprit(err, open.opener)}
}

// misplaced is the failure for a tag that continues or closes a block which is not the innermost.
func (b *builder) misplaced(tag *syntax.Header) bailout {
	open := b.open[len(b.open)-1]
	if open.opener != nil {
		return bailout{b.withLikelyCulprit(b.errorAt(tag.Start, "expected '%s', found '%s'", open.closer, tag.Keyword).
			WithNote(b.file.At(open.opener.Start), "the '%s' that is still open starts at", open.opener.Keyword), open.opener)}
	}
	err := b.errorAt(tag.Start, "unexpected '%s': no block is open", tag.Keyword)
	if count := len(b.closed); count > 0 {
		last := b.closed[count-1]
		err = err.WithNote(b.file.At(last.closer.Start), "the last one, the '%s' on line %d, ends at",
			last.opener.Keyword, b.file.At(last.opener.Start).Line())
	}
	return bailout{err}
}

// withLikelyCulprit finds the inner block that, going by indentation, took the end tag meant for an outer one.
func (b *builder) withLikelyCulprit(err *source.Error, outer *syntax.Header) *source.Error {
	for _, inner := range b.closed {
		if inner.opener.Start > outer.Start && inner.opener.Keyword == outer.Keyword &&
			b.indentation(inner.closer) >= 0 && b.indentation(inner.closer) < b.indentation(inner.opener) {
			return err.WithNote(b.file.At(inner.opener.Start), "going by indentation, the '%s' that lacks its '%s' is at",
				inner.opener.Keyword, inner.closer.Keyword)
		}
	}
	return err
}

// indentation counts the blanks before a tag's keyword, inside the tag too. It is -1 if text precedes the tag.
func (b *builder) indentation(tag *syntax.Header) int {
	before := b.file.Text[:tag.Start]
	rest := strings.TrimRight(before, " \t")
	if rest != "" && !strings.HasSuffix(rest, "\n") {
		return -1
	}
	inside, _, _ := strings.Cut(b.file.Text[tag.Start:tag.End], tag.Keyword)
	return len(before) - len(rest) + strings.Count(inside, " ")
}
