package value

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// codec converts single characters between text and bytes.
type codec struct {
	name string
	mark string // the byte order mark that encoding writes and decoding drops
	// encode gives nil for a character that the codec lacks.
	encode func(out []byte, r rune) []byte
	// decode gives a negative character for bytes that are not one.
	decode func(data string) (r rune, size int)
}

// codecName reduces the spellings of a codec's name to one.
func codecName(name string) string {
	if name == "utf-8" {
		return "utf8"
	}
	return strings.NewReplacer("-", "", "_", "", " ", "", "codec", "", "windows", "cp").Replace(strings.ToLower(name))
}

func (rt *Runtime) codecNamed(name string) (codec, error) {
	switch key := codecName(name); key {
	case "utf8", "u8", "utf":
		return rt.utf8Codec(""), nil
	case "utf8sig":
		return rt.utf8Codec("\xef\xbb\xbf"), nil
	case "ascii", "usascii", "646":
		return prefixCodec("ascii", 0x7f), nil
	case "latin1", "latin", "l1", "iso88591", "8859":
		return prefixCodec("latin-1", 0xff), nil
	case "utf16", "utf16le", "utf16be", "utf32", "utf32le", "utf32be":
		return wideCodec(key), nil
	case "cp1252":
		return charmapCodec(key, charmap.Windows1252), nil
	case "cp1251":
		return charmapCodec(key, charmap.Windows1251), nil
	case "cp437":
		return charmapCodec(key, charmap.CodePage437), nil
	case "cp850":
		return charmapCodec(key, charmap.CodePage850), nil
	case "iso885915", "latin9":
		return charmapCodec(key, charmap.ISO8859_15), nil
	}
	if rt.transformNamed(name) != nil {
		return codec{}, LookupError.New("'%s' is not a text encoding", name)
	}
	return codec{}, Unsupported.New("unknown encoding: %s", name).
		WithAdvice("these are supported: utf-8, utf-16, utf-32, ascii, latin-1, latin-9, cp1251, cp1252, cp437, cp850, unicode_escape")
}

func (rt *Runtime) utf8Codec(mark string) codec {
	allowed := func(r rune) bool { return rt.Python.ByteStrings || !utf16.IsSurrogate(r) }
	encode := func(out []byte, r rune) []byte {
		if !allowed(r) {
			return nil
		}
		return AppendRune(out, r)
	}
	decode := func(data string) (rune, int) {
		if r, size := DecodeRune(data); (r != utf8.RuneError || size > 1) && allowed(r) {
			return r, size
		}
		size := 1 // The longest start of a character counts as one error.
		for size < len(data) && !utf8.FullRuneInString(data[:size+1]) {
			size++
		}
		return -1, size
	}
	return codec{name: "utf-8", mark: mark, encode: encode, decode: decode}
}

// prefixCodec has a byte for each character up to last.
func prefixCodec(name string, last rune) codec {
	return byteCodec(name, func(r rune) (byte, bool) { return byte(r), r <= last }, func(b byte) (rune, bool) { return rune(b), rune(b) <= last })
}

func charmapCodec(name string, table *charmap.Charmap) codec {
	return byteCodec(name, table.EncodeRune, func(b byte) (rune, bool) { return table.DecodeByte(b), table.DecodeByte(b) != utf8.RuneError })
}

func byteCodec(name string, toByte func(rune) (byte, bool), toRune func(byte) (rune, bool)) codec {
	encode := func(out []byte, r rune) []byte {
		if b, ok := toByte(r); ok {
			return append(out, b)
		}
		return nil
	}
	decode := func(data string) (rune, int) {
		if r, ok := toRune(data[0]); ok {
			return r, 1
		}
		return -1, 1
	}
	return codec{name: name, encode: encode, decode: decode}
}

// wideCodec is UTF-16 or UTF-32. Unless its name gives an order, it is little-endian with a mark.
func wideCodec(name string) codec {
	var order interface {
		binary.ByteOrder
		binary.AppendByteOrder
	} = binary.LittleEndian
	if strings.HasSuffix(name, "be") {
		order = binary.BigEndian
	}
	fourBytes := strings.HasPrefix(name, "utf32")
	c := codec{name: name, encode: func(out []byte, r rune) []byte {
		switch {
		case utf16.IsSurrogate(r):
			return nil
		case fourBytes:
			return order.AppendUint32(out, uint32(r))
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = order.AppendUint16(out, unit)
		}
		return out
	}}
	c.decode = func(data string) (rune, int) {
		var padded [4]byte
		copy(padded[:], data)
		r, size := rune(order.Uint16(padded[:])), 2
		if fourBytes {
			r, size = rune(order.Uint32(padded[:])), 4
		} else if pair := utf16.DecodeRune(r, rune(order.Uint16(padded[2:]))); pair != utf8.RuneError {
			r, size = pair, 4
		}
		if size > len(data) || !utf8.ValidRune(r) {
			return -1, min(size, len(data))
		}
		return r, size
	}
	if !strings.HasSuffix(name, "e") {
		c.mark = string(c.encode(nil, 0xfeff))
	}
	return c
}

// Encode is Python's text.encode(codec, errors). Empty errors are strict.
func (rt *Runtime) Encode(text, codec, errors string) (string, error) {
	switch name := codecName(codec); {
	case name == "utf8" && utf8.ValidString(text):
		return text, rt.Budget.spend(len(text))
	case name == "unicodeescape":
		escaped := appendEscaped(nil, text, quoteASCII, 0)
		return string(escaped), rt.Budget.makeBytes(len(escaped))
	}
	c, err := rt.codecNamed(codec)
	if err != nil {
		return "", err
	}
	out := append(make([]byte, 0, len(text)+1), c.mark...)
	for position := 0; text != ""; position++ {
		r, size := kindStr.first(text)
		if utf16.IsSurrogate(r) && rt.Python.ByteStrings && c.name == "utf-8" {
			// Python 2 joins the halves of a pair.
			low, lowSize := DecodeRune(text[size:])
			if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
				r, size = pair, size+lowSize
			}
		}
		next := c.encode(out, r)
		if next == nil {
			if next, err = c.encodeInstead(out, r, position, errors); err != nil {
				return "", err
			}
		}
		out, text = next, text[size:]
	}
	return string(out), rt.Budget.makeBytes(len(out))
}

// UTF8 is text as Python would write it to a file. Only surrogates make that differ from the text.
func (rt *Runtime) UTF8(text string) (string, error) {
	const surrogateLead = 0xed
	if strings.IndexByte(text, surrogateLead) < 0 {
		return text, nil
	}
	return rt.Encode(text, "utf-8", "strict")
}

const escapedBytes = 0xdc00 // where surrogateescape keeps the bytes that it could not decode

func (c codec) encodeInstead(out []byte, r rune, position int, errors string) ([]byte, error) {
	var instead []byte
	switch {
	case errors == "ignore":
	case errors == "replace":
		instead = []byte("?")
	case errors == "backslashreplace":
		instead = appendCodePoint(nil, r)
	case errors == "xmlcharrefreplace":
		instead = fmt.Appendf(nil, "&#%d;", r)
	case errors == "surrogateescape" && r >= escapedBytes+0x80 && r <= escapedBytes+0xff:
		return append(out, byte(r)), nil
	default:
		return nil, codecFailure(errors, "'%s' codec can't encode character '%s' in position %d", c.name, appendCodePoint(nil, r), position)
	}
	for _, b := range instead {
		out = c.encode(out, rune(b))
	}
	return out, nil
}

func codecFailure(errors, format string, args ...any) error {
	if errors != "" && errors != "strict" && errors != "surrogateescape" {
		return Unsupported.New("unknown error handler name '%s'", errors)
	}
	return UnicodeError.New(format, args...)
}

// Decode is Python's data.decode(codec, errors). Empty errors are strict.
func (rt *Runtime) Decode(data, codec, errors string) (string, error) {
	switch name := codecName(codec); {
	case name == "utf8" && utf8.ValidString(data):
		return data, nil
	case name == "unicodeescape":
		text, _ := rt.Decode(data, "latin-1", "")
		return rt.Unescape(text)
	case name == "utf16" || name == "utf32":
		if rest, bigEndian := strings.CutPrefix(data, string(wideCodec(name+"be").encode(nil, 0xfeff))); bigEndian {
			data, codec = rest, name+"be"
		}
	}
	c, err := rt.codecNamed(codec)
	if err != nil {
		return "", err
	}
	var out []byte
	for rest := strings.TrimPrefix(data, c.mark); rest != "" && err == nil; {
		r, size := c.decode(rest)
		if r >= 0 {
			out = AppendRune(out, r)
		} else {
			out, err = c.decodeInstead(out, rest[:size], len(data)-len(rest), errors)
		}
		rest = rest[size:]
	}
	return string(out), cmp.Or(err, rt.Budget.makeBytes(len(out)))
}

func (c codec) decodeInstead(out []byte, bad string, position int, errors string) ([]byte, error) {
	for _, b := range []byte(bad) {
		switch errors {
		case "ignore":
		case "replace":
			return AppendRune(out, utf8.RuneError), nil
		case "backslashreplace":
			out = appendCodePoint(out, rune(b))
		case "surrogateescape":
			out = AppendRune(out, escapedBytes+rune(b))
		default:
			return nil, codecFailure(errors, "'%s' codec can't decode byte %#02x in position %d", c.name, b, position)
		}
	}
	return out, nil
}

// escapeNonASCII is what Python's ascii() does to a repr.
func escapeNonASCII(text string) string {
	var out []byte
	for _, r := range Runes(text) {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		} else {
			out = appendCodePoint(out, r)
		}
	}
	return string(out)
}
