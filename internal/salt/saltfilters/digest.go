package saltfilters

import (
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/digest"
)

// saltDigestFilters hash, sign and encode strings.
func saltDigestFilters() []value.Builtin {
	input := value.Params{"instr"}
	hashed := func(algorithm string) value.Builtin {
		return value.Builtin{Name: algorithm, Params: input, Run: func(rt *value.Runtime, args value.Args) (value.Value, error) {
			return digest.Hex(rt, algorithm, args.At(0))
		}}
	}
	return []value.Builtin{
		hashed("md5"), hashed("sha1"), hashed("sha256"), hashed("sha512"),
		builtins.Define("uuid", saltUUID, "val"),
		{Name: "base64_encode", Params: input, Run: func(rt *value.Runtime, args value.Args) (value.Value, error) {
			return digest.Base64(rt, args.At(0), false)
		}},
		{Name: "base64_decode", Params: input, Run: func(rt *value.Runtime, args value.Args) (value.Value, error) {
			return digest.FromBase64(rt, args.At(0))
		}},
		{Name: "hmac", Params: value.Params{"string", "shared_secret", "challenge_hmac"},
			Run: func(rt *value.Runtime, args value.Args) (value.Value, error) {
				return digest.VerifyHMAC(rt, args.At(0), args.At(1), args.At(2))
			}},
		{Name: "hmac_compute", Params: value.Params{"string", "shared_secret"},
			Run: func(rt *value.Runtime, args value.Args) (value.Value, error) {
				return digest.HMAC(rt, args.At(0), args.At(1))
			}},
	}
}

func saltUUID(rt *value.Runtime, args value.Args) (value.Value, error) {
	name, err := saltUUIDName(rt, args.At(0))
	return convert.Literal(rt, digest.UUID(name)), err
}

func saltUUIDName(rt *value.Runtime, v value.Value) (string, error) {
	if rt.SaltFilters.NativeText {
		return convert.Stringify(rt, v)
	}
	if data, ok := v.(value.Bytes); ok {
		return rt.Decode(string(data), "utf-8", "strict")
	}
	return digest.Bytes(rt, v)
}
