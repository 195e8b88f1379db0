package serialize

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// xmlWriter gives what Salt gets by writing a tree, parsing it again and printing it with minidom.
type xmlWriter struct {
	rt       *value.Runtime
	out      strings.Builder
	prefixes map[string]int // how often each namespace is in scope

	inText, inAttribute *strings.Replacer
}

func writeXML(rt *value.Runtime, root *element) (string, error) {
	w := &xmlWriter{rt: rt, prefixes: map[string]int{"xml": 1}}
	markup, quote := []string{"&", "&amp;", "<", "&lt;", ">", "&gt;"}, []string{`"`, "&quot;"}
	w.inText = strings.NewReplacer(slices.Concat(markup, quote)...)
	w.inAttribute = w.inText
	if rt.Serializers.XML.EscapesByPlace {
		w.inText = strings.NewReplacer(markup...)
		w.inAttribute = strings.NewReplacer(slices.Concat(markup, quote, []string{"\t", "&#9;", "\n", "&#10;", "\r", "&#13;"})...)
	}
	w.out.WriteString("<?xml version=\"1.0\" ?>\n")
	err := w.element(root, "")
	return w.out.String(), err
}

func (w *xmlWriter) element(e *element, indent string) error {
	w.scope(e.attributes, +1)
	defer w.scope(e.attributes, -1)
	attributes := w.attributeOrder(e.attributes)
	name, err := w.name(e.name, "")
	w.out.WriteString(indent + "<" + name)
	for _, key := range attributes {
		err = cmp.Or(err, w.attribute(key, e.attributes.Find(key)))
	}
	switch {
	case err != nil:
		return err
	case e.text != "":
		w.out.WriteString(">")
		err = w.text(w.inText, strings.ReplaceAll(strings.ReplaceAll(e.text, "\r\n", "\n"), "\r", "\n"))
		w.out.WriteString("</" + name + ">\n")
	case len(e.children) == 0:
		w.out.WriteString("/>\n")
	default:
		w.out.WriteString(">\n")
		for i := 0; i < len(e.children) && err == nil; i++ {
			err = w.element(e.children[i], indent+" ")
		}
		w.out.WriteString(indent + "</" + name + ">\n")
	}
	return cmp.Or(err, w.rt.Budget.AllowBytes(w.out.Len()))
}

// scope brings the namespaces that attributes declare into scope, or takes them out.
func (w *xmlWriter) scope(attributes *value.Dict, change int) {
	for name := range attributes.Names() {
		if prefix, declares := strings.CutPrefix(name, "xmlns:"); declares {
			w.prefixes[prefix] += change
		}
	}
}

// attributeOrder is the keys as they are printed.
func (w *xmlWriter) attributeOrder(attributes *value.Dict) []value.Value {
	var declarations, others []value.Value
	for key := range attributes.All() {
		name, _ := value.AsString(key)
		if prefix, _, _ := strings.Cut(name, ":"); prefix == "xmlns" {
			declarations = append(declarations, key)
		} else {
			others = append(others, key)
		}
	}
	keys := slices.Concat(declarations, others)
	if w.rt.Serializers.XML.SortsAttributes {
		slices.SortFunc(keys, func(a, b value.Value) int {
			first, _ := value.AsString(a)
			second, _ := value.AsString(b)
			return strings.Compare(first, second)
		})
	}
	return keys
}

func (w *xmlWriter) attribute(key, member value.Value) error {
	name, err := w.name(key, "xmlns")
	text, _ := value.AsString(member)
	if w.rt.Serializers.XML.BlanksTabs {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\t", " "), "\r", " ")
	}
	if err != nil {
		return err
	}
	if prefix, _, named := strings.Cut(name, ":"); prefix == "xmlns" && (named && text == "" || strings.Contains(text, " ")) {
		return value.ValueError.New("%q is not a valid namespace for %s", text, name)
	}
	w.out.WriteString(" " + name + `="`)
	err = w.text(w.inAttribute, text)
	w.out.WriteString(`"`)
	return err
}

// name checks the name of an element or attribute, whose prefix must be in scope or be the reserved one.
func (w *xmlWriter) name(v value.Value, reserved string) (string, error) {
	name, ok := value.AsString(v)
	if !ok {
		return "", value.TypeError.New("a name in XML must be a string, not %s", v.Type()).About(v)
	}
	if strings.HasPrefix(name, "{") {
		return "", value.Unsupported.New("an XML name of the form {namespace}name is not supported")
	}
	prefix, local, qualified := strings.Cut(name, ":")
	if !isXMLName(prefix) || qualified && !isXMLName(local) {
		return "", value.ValueError.New("%q is not a valid name in XML", name)
	}
	if qualified && prefix != reserved && w.prefixes[prefix] == 0 {
		return "", value.ValueError.New("the XML name %q has a prefix that no xmlns attribute declares", name)
	}
	return name, w.rt.Budget.Step()
}

// isXMLName reports whether name is valid without a prefix. Salt escapes, and so spoils, any but ASCII.
func isXMLName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	return name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789.-") == ""
}

func isForbiddenControl(char rune) bool {
	return char < ' ' && char != '\t' && char != '\n' && char != '\r'
}

func (w *xmlWriter) text(escaper *strings.Replacer, text string) error {
	if strings.ContainsFunc(text, isForbiddenControl) || strings.ContainsAny(text, "\ufffe\uffff") || !utf8.ValidString(text) {
		return value.ValueError.New("XML cannot hold control characters")
	}
	w.out.WriteString(escaper.Replace(text))
	return w.rt.Budget.AllowBytes(w.out.Len())
}
