// Package syntax reads Jinja source into a tree of text, prints and statements, with their expressions parsed.
//
// Every offset is a byte offset in the file as it was saved, whatever its line ends.
package syntax

import "errors"

// Options are the settings of a Jinja environment that change how source is read.
type Options struct {
	BlockStart, BlockEnd       string
	VariableStart, VariableEnd string
	CommentStart, CommentEnd   string
	LineStatementPrefix        string // empty for none
	LineCommentPrefix          string // empty for none

	TrimBlocks          bool
	LstripBlocks        bool
	KeepTrailingNewline bool
	NewlineSequence     string
}

// DefaultOptions are Jinja's own.
var DefaultOptions = Options{
	BlockStart: "{%", BlockEnd: "%}",
	VariableStart: "{{", VariableEnd: "}}",
	CommentStart: "{#", CommentEnd: "#}",
	NewlineSequence: "\n",
}

func (o *Options) check() error {
	for _, delimiter := range [...]string{o.BlockStart, o.BlockEnd, o.VariableStart, o.VariableEnd, o.CommentStart, o.CommentEnd} {
		if delimiter == "" {
			return errors.New("a Jinja delimiter is set to the empty string")
		}
	}
	if o.BlockStart == o.VariableStart || o.VariableStart == o.CommentStart {
		return errors.New("blocks, variables and comments need different start strings")
	}
	if o.NewlineSequence != "\n" && o.NewlineSequence != "\r\n" && o.NewlineSequence != "\r" {
		return errors.New(`the Jinja option newline_sequence must be "\n", "\r\n" or "\r", in double quotes`)
	}
	return nil
}
