package mocks

import (
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Receiver is the function to which an Expression's template passes its value.
const Receiver = "answer"

// Expression is an answer that depends on the call or the minion, which only a session can work out.
type Expression struct {
	// Template has the expression on the line of the mocks file where it is written.
	Template *source.File
}

// Type implements value.Value.
func (*Expression) Type() string { return "expression" }

func newExpression(text string, pos source.Pos) *Expression {
	text = strings.TrimSpace(text)
	if inner, wrapped := strings.CutPrefix(text, "{{"); wrapped {
		text = strings.TrimSuffix(inner, "}}")
	}
	above := strings.Repeat("\n", max(pos.Line()-1, 0))
	return &Expression{&source.File{Path: pos.Path(), Text: above + "{% do " + Receiver + "((" + text + ")) %}"}}
}
