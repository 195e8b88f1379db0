package builtins

import (
	"bytes"
	"encoding/xml"
	"html"
	"strconv"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

const commentOpen, commentClose = "<!--", "-->"

func striptagsFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := rt.Env.Text(args.At(0))
	if err != nil {
		return nil, err
	}
	if rt.Builtins.StripsCommentsFirst {
		text = removeTags(removeComments(text), false)
	} else {
		text = removeTags(text, true)
	}
	text = collapseSpace(text)
	if rt.Builtins.HTML5Entities {
		return value.Str(html5Reference().ReplaceAllStringFunc(text, decodeHTML5)), nil
	}
	return value.Str(html4Reference().ReplaceAllStringFunc(text, decodeHTML4)), nil
}

func collapseSpace(text string) string {
	var words strings.Builder
	for word := range strings.FieldsFuncSeq(text, value.IsSpace) {
		words.WriteString(Either(words.Len() > 0, " ", ""))
		words.WriteString(word)
	}
	return words.String()
}

// removeComments also removes a comment that is only formed by the removal of another.
func removeComments(text string) string {
	kept := make([]byte, 0, len(text))
	for text != "" {
		kept, text = append(kept, text[0]), text[1:]
		if !bytes.HasSuffix(kept, []byte(commentOpen)) {
			continue
		}
		// The closing mark may share the hyphens of the opening one.
		rest, closed := strings.CutPrefix(text, ">")
		if !closed {
			rest, closed = strings.CutPrefix(text, "->")
		}
		if !closed {
			_, rest, closed = strings.Cut(text, commentClose)
		}
		if !closed {
			break
		}
		kept, text = kept[:len(kept)-len(commentOpen)], rest
	}
	return string(kept) + text
}

// removeTags removes from each < to the next >, or, with lineComments, a whole comment that ends on its line.
func removeTags(text string, lineComments bool) string {
	var kept strings.Builder
	unclosed := len(text) // no comment closes while more than this is left, which saves searching a line twice
	for {
		before, tag, _ := strings.Cut(text, "<")
		_, rest, closed := strings.Cut(tag, ">")
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = rest
		if comment, ok := strings.CutPrefix(tag, "!--"); ok && lineComments && len(comment) < unclosed {
			for comment != "" && comment[0] != '\n' && !strings.HasPrefix(comment, commentClose) {
				comment = comment[1:]
			}
			unclosed = len(comment)
			if after, ok := strings.CutPrefix(comment, commentClose); ok {
				text = after
			}
		}
	}
}

var (
	html4Reference = memo.Regexp(`&[^& ;]+;`)
	html5Reference = memo.Regexp(`&(?:#[0-9]+|#[xX][[:xdigit:]]+|[[:alnum:]]+);?`)
)

// referencedCode is the number in a reference such as &#65; or &#x41;.
func referencedCode(reference string) (code rune, valid bool) {
	digits, numeric := strings.CutPrefix(strings.TrimSuffix(reference, ";"), "&#")
	base := 10
	if strings.HasPrefix(digits, "x") || strings.HasPrefix(digits, "X") {
		digits, base = digits[1:], 16
	}
	n, err := strconv.ParseInt(digits, base, 32)
	return rune(n), numeric && err == nil && 0 <= n && n <= unicode.MaxRune
}

func decodeHTML4(reference string) string {
	if code, valid := referencedCode(reference); valid {
		return string(code)
	}
	if character, known := xml.HTMLEntity[reference[1:len(reference)-1]]; known {
		return character
	}
	return Either(reference == "&apos;", "'", reference)
}

func decodeHTML5(reference string) string {
	if reference[1] != '#' {
		return html.UnescapeString(reference)
	}
	code, valid := referencedCode(reference)
	isControl := code > 0 && code < 0x80 && unicode.IsControl(code) && !strings.ContainsRune("\t\n\f\r", code)
	switch {
	case !valid:
		return string(unicode.ReplacementChar)
	case isControl || unicode.Is(unicode.Noncharacter_Code_Point, code):
		return ""
	}
	return html.UnescapeString("&#" + strconv.Itoa(int(code)) + ";")
}
