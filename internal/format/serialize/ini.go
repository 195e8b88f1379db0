package serialize

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

const defaultSection = "DEFAULT"

// iniFile is Python's ConfigParser: sections of options, whose values are Str or None.
type iniFile struct {
	dialect.INI
	rt       *value.Runtime
	defaults *value.Dict
	sections *value.Dict

	delimiters, comments, inlineComments []string
	allowNoValue, strict, interpolates   bool
}

func newINI(rt *value.Runtime, keywords []value.Keyword) (*iniFile, error) {
	o := readOptions("configparser", keywords)
	f := &iniFile{
		INI: rt.Serializers.INI, rt: rt, defaults: &value.Dict{}, sections: &value.Dict{},
		delimiters: []string{"=", ":"}, comments: []string{"#", ";"},
		allowNoValue: o.flag("allow_no_value", false), interpolates: true,
	}
	o.unsupported("defaults", "dict_type", "fp")
	if !f.Legacy {
		f.strict, f.interpolates = o.flag("strict", true), o.get("interpolation") == nil
		if delimiters := o.texts(rt, "delimiters"); len(delimiters) > 0 {
			f.delimiters = delimiters
		}
		if o.get("comment_prefixes") != nil {
			f.comments = o.texts(rt, "comment_prefixes")
		}
		f.inlineComments = o.texts(rt, "inline_comment_prefixes")
		o.unsupported("interpolation", "default_section", "converters")
		if !o.flag("empty_lines_in_values", true) {
			o.fail(value.Unsupported.New("the configparser option empty_lines_in_values is not supported"))
		}
	}
	return f, o.finish()
}

func dumpINI(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	data, ok := v.(*value.Dict)
	if !ok {
		return nil, value.TypeError.New("configparser can only serialize dictionaries, not %s", v.Type()).About(v)
	}
	f, err := newINI(rt, keywords)
	if err != nil {
		return nil, err
	}
	for name, options := range data.All() {
		if err := f.addSection(name, options); err != nil {
			return nil, err
		}
	}
	var out strings.Builder
	if f.defaults.Len() > 0 {
		err = f.writeSection(&out, defaultSection, f.defaults)
	}
	for name := range f.sections.Names() {
		if err == nil {
			err = f.writeSection(&out, name, f.sections.Get(name).(*value.Dict))
		}
	}
	if f.UnicodeNames && out.Len() > 0 {
		return value.Str(out.String()), err
	}
	return rt.Native(out.String()), err
}

// text is v as Salt converts a name or a value for the parser.
func (f *iniFile) text(v value.Value) (string, error) {
	text, err := f.rt.PyStr(v)
	if _, isBytes := v.(value.ByteStr); err == nil && f.Legacy && isBytes == f.UnicodeNames && !value.IsASCII(text) {
		return "", notASCII(text)
	}
	return text, err
}

func notASCII(text string) error {
	return value.UnicodeError.New("Python 2's configparser cannot write the non-ASCII text %q", text)
}

func (f *iniFile) addSection(key, members value.Value) error {
	name, err := f.text(key)
	if err != nil {
		return err
	}
	options, ok := members.(*value.Dict)
	if !ok {
		return value.AttributeError.New("configparser needs a map of options for section %q, not %s", name, members.Type()).About(members)
	}
	section := f.defaults
	if name != defaultSection && (!f.Legacy || !strings.EqualFold(name, defaultSection)) {
		if f.sections.Get(name) != nil {
			return value.ValueError.New("section %q already exists", name)
		}
		added := &value.Dict{}
		f.sections.Set(value.Str(name), added)
		if name != "" {
			section = added
		}
	}
	for option, member := range options.All() {
		if err := f.set(section, option, member); err != nil {
			return err
		}
	}
	return nil
}

func (f *iniFile) set(section *value.Dict, option, member value.Value) error {
	name, err := f.text(option)
	if err != nil {
		return err
	}
	if member == value.None {
		section.Set(f.optionName(name), member)
		if f.allowNoValue {
			return nil
		}
		return value.TypeError.New("configparser option values must be strings, and %q is None", name)
	}
	text, err := f.text(member)
	if err != nil {
		return err
	}
	if f.interpolates && hasStrayPercent(text) {
		return value.ValueError.New("invalid interpolation syntax in option %q", name).WithAdvice("write %% for a percent sign")
	}
	if f.UnicodeNames && !value.IsASCII(text) && name != "__name__" {
		return notASCII(text)
	}
	section.Set(f.optionName(name), value.Str(text))
	return f.rt.Budget.Step()
}

// optionName is a name in lower case.
func (f *iniFile) optionName(name string) value.Value {
	var original value.Value = value.Str(name)
	if f.Legacy && !f.UnicodeNames {
		original = value.ByteStr(name)
	}
	if lower, err := f.rt.CallMethod(original, "lower"); err == nil {
		name, _ = value.AsString(lower)
	}
	return value.Str(name)
}

// cutReference reads the %(name)s that text starts with.
func cutReference(text string) (name, rest string, ok bool) {
	if rest, ok = strings.CutPrefix(text, "%("); !ok {
		return "", "", false
	}
	name, rest, _ = strings.Cut(rest, ")")
	rest, ok = strings.CutPrefix(rest, "s")
	return name, rest, ok && name != ""
}

func hasStrayPercent(text string) bool {
	for text = strings.ReplaceAll(text, "%%", ""); ; {
		at := strings.IndexByte(text, '%')
		if at < 0 {
			return false
		}
		var ok bool
		if _, text, ok = cutReference(text[at:]); !ok {
			return true
		}
	}
}

// misreads reports whether a key holds a delimiter, or starts like a section.
func (f *iniFile) misreads(key string) bool {
	return strings.HasPrefix(key, "[") && strings.LastIndexByte(key, ']') > 1 ||
		slices.ContainsFunc(f.delimiters, func(delimiter string) bool { return strings.Contains(key, delimiter) })
}

func (f *iniFile) writeSection(out *strings.Builder, name string, options *value.Dict) error {
	out.WriteString("[" + name + "]\n")
	legacyDefaults := f.Legacy && options == f.defaults
	for option := range options.Names() {
		if f.Legacy && !legacyDefaults && option == "__name__" {
			continue
		}
		if f.ChecksKeys && f.misreads(option) {
			return value.ValueError.New("configparser cannot write the key %q, which would not read back", option)
		}
		out.WriteString(option)
		text, hasValue := value.AsString(options.Get(option))
		if !hasValue && legacyDefaults {
			text, hasValue = "None", true
		}
		if !f.Legacy {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
		}
		if hasValue {
			out.WriteString(" " + f.delimiters[0] + " " + strings.ReplaceAll(text, "\n", "\n\t"))
		}
		out.WriteByte('\n')
		if err := f.rt.Budget.AllowBytes(out.Len()); err != nil {
			return err
		}
	}
	out.WriteByte('\n')
	return nil
}
