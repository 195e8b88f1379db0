package digest

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/saltdata"
	"github.com/saltrender/saltrender/internal/value"
)

const (
	base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	mimeLineBytes  = 57
)

// Base64 encodes a string, on one line or else in MIME's lines.
func Base64(rt *value.Runtime, v value.Value, inLines bool) (value.Value, error) {
	data, err := Bytes(rt, v)
	if err == nil {
		err = rt.AllowBytes(base64.StdEncoding.EncodedLen(len(data)))
	}
	if err != nil {
		return nil, err
	}
	if !inLines {
		return saltdata.Literal(rt, base64.StdEncoding.EncodeToString([]byte(data))), nil
	}
	var lines []byte
	for chunk := range slices.Chunk([]byte(data), mimeLineBytes) {
		lines = append(base64.StdEncoding.AppendEncode(lines, chunk), '\n')
	}
	return saltdata.Literal(rt, string(lines)), nil
}

// FromBase64 decodes a string, into text if the release tries that and the bytes are UTF-8.
func FromBase64(rt *value.Runtime, v value.Value) (value.Value, error) {
	encoded, err := Bytes(rt, v)
	if err != nil {
		return nil, err
	}
	symbols, complete := base64Symbols(encoded)
	data, err := base64.RawStdEncoding.AppendDecode(nil, symbols)
	if !complete || err != nil {
		return nil, value.ValueError.New("incorrect padding in base64 text")
	}
	if rt.SaltFilters.NativeText {
		return rt.Binary(string(data)), nil
	}
	return saltdata.Decode(rt, rt.Binary(string(data)), saltdata.Conversion{Keep: true})
}

// base64Symbols is what Python decodes: it skips stray characters, and stops at the first full padding.
func base64Symbols(encoded string) (symbols []byte, complete bool) {
	pads := 0
	for _, c := range []byte(encoded) {
		switch inGroup := len(symbols) % 4; {
		case strings.IndexByte(base64Alphabet, c) >= 0:
			symbols, pads = append(symbols, c), 0
		case c == '=' && inGroup >= 2:
			if pads++; inGroup+pads == 4 {
				return symbols, true
			}
		}
	}
	return symbols, len(symbols)%4 == 0
}
