package value

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

// transform is one of Python 2's codecs from bytes to bytes.
type transform struct {
	encode func(string) string
	decode func(string) (string, error)
	// givesText marks one that decodes to unicode, by way of Latin-1.
	givesText bool
	// strictOnly marks one that refuses every error handler.
	strictOnly bool
	// bytesOnly marks one that will not encode unicode.
	bytesOnly bool
}

func (rt *Runtime) transformNamed(name string) *transform {
	switch codecName(name) {
	case "base64":
		return &transform{encode: EncodeBase64Lines, decode: DecodeBase64, strictOnly: true}
	case "hex":
		return &transform{encode: encodeHex, decode: decodeHex, strictOnly: true}
	case "rot13":
		return &transform{encode: rotate13, decode: func(s string) (string, error) { return rotate13(s), nil }, givesText: true}
	case "stringescape":
		return &transform{
			encode:    func(s string) string { return string(appendEscaped(nil, s, quoteBytes, '\'')) },
			decode:    func(s string) (string, error) { return rt.unescape(s, true) },
			bytesOnly: true,
		}
	}
	return nil
}

// codecArgs reads the arguments of encode and decode. Only Python 2 has transforms.
func (c *textCall) codecArgs() (codec, errors string, t *transform) {
	fallback := Str("utf-8")
	if c.rt.Python.ByteStrings {
		fallback = "ascii"
	}
	codec, codecIsText := AsString(c.args.Or(1, fallback))
	errors, errorsIsText := AsString(c.args.Or(2, Str("strict")))
	if !codecIsText || !errorsIsText {
		c.fail(TypeError.New("the encoding and the error handler must be strings"))
	}
	if c.rt.Python.ByteStrings {
		t = c.rt.transformNamed(codec)
	}
	if t != nil && t.strictOnly && errors != "strict" {
		c.fail(ValueError.New("the %s codec takes no error handler", codec))
	}
	return codec, errors, t
}

func encodeMethod(c textCall) (Value, error) {
	codec, errors, t := c.codecArgs()
	if t == nil && c.kind.binary() {
		c.fail(requireASCII(c.text, "decode"))
	} else if t != nil && !c.kind.binary() {
		c.fail(requireASCII(c.text, "encode"))
		if t.bytesOnly {
			c.fail(TypeError.New("the %s codec encodes str, not unicode", codec))
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	if t != nil {
		data := t.encode(c.text)
		return ByteStr(data), c.rt.Budget.makeBytes(len(data))
	}
	data, err := c.rt.Encode(c.text, codec, errors)
	return c.rt.Binary(data), err
}

func decodeMethod(c textCall) (Value, error) {
	codec, errors, t := c.codecArgs()
	if !c.kind.binary() {
		c.fail(requireASCII(c.text, "encode"))
	}
	if c.err != nil {
		return nil, c.err
	}
	if t == nil {
		text, err := c.rt.Decode(c.text, codec, errors)
		return Str(text), err
	}
	data, err := t.decode(c.text)
	if t.givesText {
		data, err = c.rt.Decode(data, "latin-1", "")
		return Str(data), err
	}
	return ByteStr(data), err
}

func encodeHex(data string) string { return hex.EncodeToString([]byte(data)) }

func decodeHex(text string) (string, error) {
	data, err := hex.DecodeString(text)
	if err != nil {
		return "", TypeError.New("not pairs of hexadecimal digits")
	}
	return string(data), nil
}

func rotate13(text string) string {
	out := []byte(text)
	for i, c := range out {
		if letter := digitValue(c) - 10; letter >= 0 && letter < 26 {
			out[i] = c - byte(letter) + byte(letter+13)%26
		}
	}
	return string(out)
}

// EncodeBase64Lines is base64.encodebytes: lines of 76 characters, each with a newline.
func EncodeBase64Lines(data string) string {
	const bytesPerLine = 57
	var out []byte
	for line := range slices.Chunk([]byte(data), bytesPerLine) {
		out = append(base64.StdEncoding.AppendEncode(out, line), '\n')
	}
	return string(out)
}

// DecodeBase64 is binascii.a2b_base64, which skips what is not base64 and stops at the padding.
func DecodeBase64(text string) (string, error) {
	var digits []byte
	for i, pads := 0, 0; i < len(text); i++ {
		if c := text[i]; digitValue(c) < 36 || strings.IndexByte("+/", c) >= 0 {
			digits, pads = append(digits, c), 0
		} else if c == '=' && len(digits)%4 >= 2 {
			pads++
			if len(digits)%4+pads == 4 {
				digits = append(digits, "=="[:pads]...)
				break
			}
		}
	}
	data, err := base64.StdEncoding.DecodeString(string(digits))
	if err != nil {
		return "", ValueError.New("incorrect padding in base64")
	}
	return string(data), nil
}
