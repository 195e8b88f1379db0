package digest

import (
	"encoding/base64"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Base64 encodes a string, on one line or else in MIME's lines.
func Base64(rt *value.Runtime, v value.Value, inLines bool) (value.Value, error) {
	data, err := Bytes(rt, v)
	if err == nil {
		err = rt.Budget.AllowBytes(base64.StdEncoding.EncodedLen(len(data)))
	}
	if err != nil {
		return nil, err
	}
	if !inLines {
		return convert.Literal(rt, base64.StdEncoding.EncodeToString([]byte(data))), nil
	}
	return convert.Literal(rt, value.EncodeBase64Lines(data)), nil
}

// FromBase64 decodes a string, into text if the release tries that and the bytes are UTF-8.
func FromBase64(rt *value.Runtime, v value.Value) (value.Value, error) {
	encoded, err := Bytes(rt, v)
	if err != nil {
		return nil, err
	}
	data, err := value.DecodeBase64(encoded)
	if err != nil || rt.SaltFilters.NativeText {
		return rt.Binary(data), err
	}
	return convert.Decode(rt, rt.Binary(data), convert.Conversion{Keep: true})
}
