// Package digest is Salt's hashes and base64, which its filters and its hashutil functions share.
package digest

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Bytes is a string as Salt hands it to a hash or an encoder.
func Bytes(rt *value.Runtime, v value.Value) (string, error) {
	switch v := value.Bare(v).(type) {
	case value.ByteStr:
		return string(v), nil
	case value.Bytes:
		return string(v), nil
	}
	text, ok := value.AsString(v)
	switch {
	case !ok:
		return "", convert.WrongType(v, "the input", "a string")
	case rt.SaltFilters.NativeText:
		return rt.Encode(text, "ascii", "strict")
	}
	return rt.Encode(text, "utf-8", "strict")
}

// Sum is the digest of data by the algorithm of this name in Python's hashlib.
func Sum(algorithm, data string) ([]byte, error) {
	var hasher hash.Hash
	switch algorithm {
	case "md5":
		hasher = md5.New()
	case "sha1":
		hasher = sha1.New()
	case "sha224":
		hasher = sha256.New224()
	case "sha256":
		hasher = sha256.New()
	case "sha384":
		hasher = sha512.New384()
	case "sha512":
		hasher = sha512.New()
	default:
		return nil, value.Unsupported.New("there is no hash named %q", algorithm).
			WithAdvice("choose md5, sha1, sha224, sha256, sha384 or sha512")
	}
	hasher.Write([]byte(data))
	return hasher.Sum(nil), nil
}

// Hex is the digest of a string in hexadecimal.
func Hex(rt *value.Runtime, algorithm string, v value.Value) (value.Value, error) {
	data, err := Bytes(rt, v)
	if err != nil {
		return nil, err
	}
	sum, err := Sum(algorithm, data)
	return convert.Literal(rt, hex.EncodeToString(sum)), err
}

// saltNamespace is the UUID 91633ebf-1c86-5e33-935a-28061f4b480e.
const saltNamespace = "\x91\x63\x3e\xbf\x1c\x86\x5e\x33\x93\x5a\x28\x06\x1f\x4b\x48\x0e"

// UUID is the version 5 UUID of a name in Salt's namespace.
func UUID(name string) string {
	sum := sha1.Sum([]byte(saltNamespace + name))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// HMAC is the HMAC-SHA256 of a message in hexadecimal.
func HMAC(rt *value.Runtime, message, secret value.Value) (value.Value, error) {
	signature, err := sign(rt, message, secret)
	return rt.Native(hex.EncodeToString(signature)), err
}

// VerifyHMAC reports whether challenge is the HMAC-SHA256 of a message in base64.
func VerifyHMAC(rt *value.Runtime, message, secret, challenge value.Value) (value.Value, error) {
	signature, err := sign(rt, message, secret)
	if err != nil {
		return nil, err
	}
	want := base64.StdEncoding.EncodeToString(signature)
	if rt.SaltFilters.NativeText {
		equal, err := rt.Equal(rt.Native(want), challenge)
		return value.Bool(equal), err
	}
	given, err := Bytes(rt, challenge)
	return value.Bool(given == want), err
}

func sign(rt *value.Runtime, message, secret value.Value) ([]byte, error) {
	key, err := Bytes(rt, secret)
	if err != nil {
		return nil, err
	}
	// Python 2 encodes a key only if it is long enough to be hashed first.
	if _, native := secret.(value.ByteStr); rt.SaltFilters.NativeText && !native && len(key) <= sha256.BlockSize {
		return nil, value.TypeError.New("this Salt release cannot sign with a unicode secret").
			WithAdvice("pass the secret through to_bytes")
	}
	data, err := Bytes(rt, message)
	signer := hmac.New(sha256.New, []byte(key))
	signer.Write([]byte(data))
	return signer.Sum(nil), err
}
