package saltfn

import (
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/textwrap"
	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	bannerTitle = "THIS FILE IS MANAGED BY SALT - DO NOT EDIT"
	bannerText  = "The contents of this file are managed by Salt. " +
		"Any changes to this file may be overwritten automatically and without warning."
)

// banner builds a boxed comment line by line.
type banner struct {
	reader
	rt          *value.Runtime
	left, right string // the edges of a line of text
	inner       int    // the width between them
	lines       []string
}

func slsutilBanner(m *Minion, args value.Args) (value.Value, error) {
	width, ok := value.AsInt(args.Or(0, value.Int(72)))
	if !ok {
		return nil, convert.WrongType(args.At(0), "the width of a banner", "an integer")
	}
	b := banner{reader: reader{Args: args}, rt: m.Runtime}
	comment, border := b.text(1, "commentchar", "#"), b.text(2, "borderchar", "#")
	b.left, b.right = strings.TrimRightFunc(comment, value.IsSpace), strings.TrimFunc(comment, value.IsSpace)
	b.inner = width - utf8.RuneCountInString(b.left+b.right) - 2
	if width <= 0 || b.inner <= 0 {
		return nil, value.SaltError.New("a width of %d is too small for a banner", width)
	}
	b.keep(b.rt.Budget.AllowBytes(width))
	if b.err != nil {
		return nil, b.err
	}
	_, size := utf8.DecodeRuneInString(border)
	rule := comment + strings.Repeat(border[:size], b.inner+2) + b.right
	spacer := comment + strings.Repeat(" ", max(0, width-2*utf8.RuneCountInString(comment))) + comment

	b.optionalLine(3, "blockstart")
	b.lines = append(b.lines, rule, spacer)
	b.paragraph(5, bannerTitle, "center")
	b.lines = append(b.lines, spacer)
	b.paragraph(6, bannerText, "ljust")
	b.lines = append(b.lines, rule)
	b.optionalLine(4, "blockend")
	if b.flag(7, false) {
		b.lines = append(b.lines, "")
	}
	return value.Str(strings.Join(b.lines, "\n")), b.err
}

func (b *banner) optionalLine(index int, name string) {
	if !value.IsNone(b.At(index)) {
		b.lines = append(b.lines, b.text(index, name, ""))
	}
}

// paragraph wraps an argument and pads each line by the string method named align.
func (b *banner) paragraph(index int, text, align string) {
	if !value.IsNone(b.At(index)) {
		text = b.text(index, "the text of a banner", "")
	}
	wrapped, err := b.wrap(text)
	b.keep(err)
	for _, line := range wrapped {
		b.keep(b.rt.Budget.AllowBytes(len(b.lines) * b.inner))
		if b.err != nil {
			return
		}
		padded, err := b.rt.CallMethod(value.Str(line), align, value.Int(b.inner))
		b.keep(err)
		line, _ = value.AsString(padded)
		b.lines = append(b.lines, b.left+" "+line+" "+b.right)
	}
}

// wrap is Python's textwrap with its default options, which first turn all whitespace into spaces.
func (b *banner) wrap(text string) ([]string, error) {
	expanded, err := b.rt.CallMethod(value.Str(text), "expandtabs")
	text, _ = value.AsString(expanded)
	text = strings.NewReplacer("\n", " ", "\r", " ", "\v", " ", "\f", " ").Replace(text)
	lines, _ := textwrap.Wrap(text, textwrap.Options{Width: b.inner, CutLongWords: true, Breaks: textwrap.BetweenHyphenatedLetters})
	return lines, err
}
