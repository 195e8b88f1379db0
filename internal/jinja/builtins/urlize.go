package builtins

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// The parts of an address that urlize takes for a link, where it checks them.
const (
	urlWord      = `\pL\pN_`
	urlLabel     = `[` + urlWord + `%-]`
	urlNamedHost = `(?:https?://|www\.)(?:` + urlLabel + `+\.)*(?:[a-z]{2,63}|xn--[` + urlWord + `%]{2,59})`
	urlBareHost  = `(?:` + urlLabel + `{2,63}\.)+(?:com|edu|gov|info|int|mil|net|org)`
	urlIPv4      = `\p{Nd}{1,3}(?:\.\p{Nd}{1,3}){3}`
	urlHexGroup  = `[\p{Nd}a-f]{0,4}`
	urlIPv6      = `\[(?:` + urlHexGroup + `:){2}(?:` + urlHexGroup + `:?){1,6}\]`
	urlHost      = urlNamedHost + `|` + urlBareHost + `|https?://(?:` + urlIPv4 + `|` + urlIPv6 + `)`
)

var (
	checkedURL     = memo.Regexp(`(?i)^(?:` + urlHost + `)(?::\p{Nd}{1,5})?(?:[/?#].*)?$`)
	checkedEmail   = memo.Regexp(`^.+@[` + urlWord + `][` + urlWord + `.-]*\.[` + urlWord + `]+$`)
	schemePrefix   = memo.Regexp(`^[` + urlWord + `.+-]{2,}:/{0,2}$`)
	uncheckedHost  = memo.Regexp(`^www\.|^[[:alnum:]][^@]*\.(?:com|net|org)$`)
	uncheckedEmail = memo.Regexp(`^.+@[\w.-]+\.[\w.-]+$`)
)

// linker turns the addresses in escaped text into links.
type linker struct {
	rt         *value.Runtime
	labelLimit value.Value // the length at which a link's text is cut, or None
	attributes string      // rel and target, with a leading space
	schemes    []string    // further prefixes that make a link
}

func urlizeFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	l := &linker{rt: rt, labelLimit: args.At(1)}
	configure := Either(rt.Builtins.LinkRelations, l.configureRelations, l.configureNofollow)
	link := Either(rt.Builtins.ChecksLinks, l.linkChecked, l.linkUnchecked)
	isSpace := Either(rt.Python.Patterns.ASCII, value.IsASCIISpace, value.IsSpace)
	if err := configure(args); err != nil {
		return nil, err
	}
	escaped, err := rt.Env.Escape(args.At(0))
	if err != nil {
		return nil, err
	}
	var html strings.Builder
	rest := string(escaped)
	for word := range strings.FieldsFuncSeq(rest, isSpace) {
		lead, address, trail := splitPunctuation(word)
		if rt.Builtins.ChecksLinks {
			address, trail = closeBrackets(address, trail)
		}
		if address, err = link(address); err != nil {
			return nil, err
		}
		space := len(rest) - len(strings.TrimLeftFunc(rest, isSpace))
		html.WriteString(rest[:space] + lead + address + trail)
		rest = rest[space+len(word):]
		if err := rt.Budget.AllowBytes(html.Len()); err != nil {
			return nil, err
		}
	}
	return markupIfEscaping(rt, html.String()+rest), nil
}

func (l *linker) configureNofollow(args value.Args) error {
	nofollow, err := args.Flag(2, false)
	l.attributes = Either(nofollow, ` rel="nofollow"`, "")
	if target, ok := value.AsString(args.At(3)); ok {
		l.attributes += ` target="` + target + `"`
	}
	return err
}

func (l *linker) configureRelations(args value.Args) error {
	relations, err := linkRelations(args)
	if err != nil {
		return err
	}
	l.attributes = ` rel="` + value.EscapeHTML(relations) + `"`
	if hasTarget, err := args.Flag(3, false); err != nil {
		return err
	} else if hasTarget {
		target, err := l.rt.Env.Escape(args.At(3))
		if err != nil {
			return err
		}
		l.attributes += ` target="` + string(target) + `"`
	}
	if value.IsNone(args.At(5)) {
		return nil
	}
	return l.addSchemes(args.At(5))
}

func linkRelations(args value.Args) (string, error) {
	nofollow, err := args.Flag(2, false)
	if err != nil {
		return "", err
	}
	var given string
	hasRelations, err := args.Flag(4, false)
	if hasRelations {
		given, err = convert.Text(args.At(4), "urlize: rel")
	}
	relations := strings.FieldsFunc(given+" noopener"+Either(nofollow, " nofollow", ""), value.IsSpace)
	slices.Sort(relations)
	return strings.Join(slices.Compact(relations), " "), err
}

func (l *linker) addSchemes(schemes value.Value) error {
	items, err := l.rt.Collect(schemes)
	if err != nil {
		return err
	}
	for _, item := range items {
		scheme, err := convert.Text(item, "urlize: a scheme")
		if err != nil {
			return err
		}
		if !schemePrefix().MatchString(scheme) {
			return value.TemplateError.New("urlize: %q is not a valid URI scheme prefix", scheme)
		}
		// Checking uses a generator up.
		if _, spent := schemes.(*value.Generator); !spent {
			l.schemes = append(l.schemes, scheme)
		}
	}
	return nil
}

// splitPunctuation takes the opening brackets off the front of a word, and closing ones and stops off its end.
func splitPunctuation(word string) (lead, address, trail string) {
	rest := trimAll(word, strings.TrimPrefix, "(", "<", "&lt;")
	address = trimAll(rest, strings.TrimSuffix, ")", ">", "&gt;", ".", ",")
	return word[:len(word)-len(rest)], address, rest[len(address):]
}

func trimAll(text string, trim func(text, mark string) string, marks ...string) string {
	for size := -1; size != len(text); {
		size = len(text)
		for _, mark := range marks {
			text = trim(text, mark)
		}
	}
	return text
}

// closeBrackets gives an address back the closing brackets that it opened.
func closeBrackets(address, trail string) (string, string) {
	for _, pair := range [][2]string{{"(", ")"}, {"<", ">"}, {"&lt;", "&gt;"}} {
		opened := strings.Count(address, pair[0])
		if opened <= strings.Count(address, pair[1]) {
			continue
		}
		pieces := strings.SplitAfterN(trail, pair[1], opened+1)
		rest := pieces[len(pieces)-1]
		address, trail = address+trail[:len(trail)-len(rest)], rest
	}
	return address, trail
}

func hasWebScheme(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}

func mayBeEmail(address string) bool {
	return strings.Contains(address, "@") && !strings.Contains(address, ":") && !strings.HasPrefix(address, "www.")
}

func anchor(href, attributes, label string) string {
	return `<a href="` + href + `"` + attributes + `>` + label + `</a>`
}

func (l *linker) linkUnchecked(address string) (string, error) {
	switch {
	case hasWebScheme(address):
		return l.webLink("", address, value.Ge)
	case uncheckedHost().MatchString(address):
		return l.webLink("http://", address, value.Ge)
	case mayBeEmail(address) && Either(l.rt.Builtins.ChecksEmails, checkedEmail, uncheckedEmail)().MatchString(address):
		return anchor("mailto:"+address, "", address), nil
	}
	return address, nil
}

func (l *linker) linkChecked(address string) (string, error) {
	mailbox, hasMailto := strings.CutPrefix(address, "mailto:")
	switch {
	case checkedURL().MatchString(address):
		return l.webLink(Either(hasWebScheme(address), "", "https://"), address, value.Gt)
	case (hasMailto || mayBeEmail(address) && address[0] != '@') && checkedEmail().MatchString(mailbox):
		return anchor("mailto:"+mailbox, "", mailbox), nil
	}
	for _, scheme := range l.schemes {
		if err := l.rt.Budget.Step(); err != nil {
			return "", err
		}
		if address != scheme && strings.HasPrefix(address, scheme) {
			return anchor(address, l.attributes, address), nil
		}
	}
	return address, nil
}

// webLink cuts the link's text short if its length is tooLong, compared with the limit.
func (l *linker) webLink(scheme, address string, tooLong value.Op) (string, error) {
	label := address
	if !value.IsNone(l.labelLimit) {
		cut, err := l.rt.Compare(tooLong, value.Int(value.RuneCount(address)), l.labelLimit)
		if err != nil {
			return "", err
		}
		// Without checks, Jinja uses the limit as an index whether it is reached or not.
		if cut || !l.rt.Builtins.ChecksLinks {
			start, err := l.rt.Slice(value.Str(address), nil, l.labelLimit, nil)
			if err != nil {
				return "", err
			}
			label, _ = value.AsString(start)
			label += Either(cut, "...", "")
		}
	}
	return anchor(scheme+address, l.attributes, label), nil
}
