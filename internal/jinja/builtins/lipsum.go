package builtins

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyrandom"
	"github.com/saltrender/saltrender/internal/python/value"
)

const loremIpsum = "lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor incididunt ut " +
	"labore et dolore magna aliqua enim ad minim veniam quis nostrud exercitation ullamco laboris nisi aliquip " +
	"ex ea commodo consequat duis aute irure in voluptate velit esse cillum eu fugiat nulla pariatur"

// lipsum writes n paragraphs of filler text, each of at least min words and fewer than max.
func lipsum(rt *value.Runtime, args value.Args) (value.Value, error) {
	count, err := RequireInt("lipsum: n", args.Or(0, value.Int(5)))
	if err != nil {
		return nil, err
	}
	asHTML, err := args.Flag(1, true)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	words := strings.Fields(loremIpsum)
	for i := range count {
		length, err := paragraphLength(rt, args.Or(2, value.Int(20)), args.Or(3, value.Int(100)))
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text.WriteString(Either(asHTML, "\n", "\n\n"))
		}
		text.WriteString(Either(asHTML, "<p>", ""))
		if err := writeParagraph(rt, &text, words, length); err != nil {
			return nil, err
		}
		text.WriteString(Either(asHTML, "</p>", ""))
	}
	if asHTML {
		return value.Markup(text.String()), nil
	}
	return value.Str(text.String()), nil
}

func paragraphLength(rt *value.Runtime, least, bound value.Value) (int, error) {
	lengths, err := rt.NewRange(least, bound)
	if err != nil {
		return 0, err
	}
	if lengths.Len() == 0 {
		return 0, value.ValueError.New("lipsum: empty range: min must be less than max")
	}
	return lengths.At(pyrandom.For(rt).Below(lengths.Len())), nil
}

func writeParagraph(rt *value.Runtime, text *strings.Builder, words []string, length int) error {
	const wordsInSentence = 12
	random := pyrandom.For(rt)
	for i := range length {
		if err := rt.Budget.AllowBytes(text.Len()); err != nil {
			return err
		}
		word := words[random.Below(len(words))]
		if i%wordsInSentence == 0 {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		if i > 0 {
			text.WriteString(Either(i%wordsInSentence == 0, ". ", " "))
		}
		text.WriteString(word)
	}
	text.WriteByte('.')
	return rt.Budget.AllowBytes(text.Len())
}
