package saltfn

import (
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/digest"
)

func hashutilFunctions() []function {
	input := value.Params{"instr"}
	return []function{
		{name: "hashutil.digest", params: value.Params{"instr", "checksum?"}, run: hashutilDigest},
		{name: "hashutil.md5_digest", params: input, run: hashutilHex("md5")},
		{name: "hashutil.sha256_digest", params: input, run: hashutilHex("sha256")},
		{name: "hashutil.sha512_digest", params: input, run: hashutilHex("sha512")},
		{name: "hashutil.base64_b64encode", params: input, run: hashutilEncode(false)},
		{name: "hashutil.base64_encodestring", params: input, run: hashutilEncode(true)},
		{name: "hashutil.base64_b64decode", params: input, run: hashutilDecode},
		{name: "hashutil.base64_decodestring", params: input, run: hashutilDecode},
		{name: "hashutil.hmac_signature", params: value.Params{"string", "shared_secret", "challenge_hmac"},
			run: func(m *Minion, args value.Args) (value.Value, error) {
				return digest.VerifyHMAC(m.Runtime, args.At(0), args.At(1), args.At(2))
			}},
		{name: "hashutil.hmac_compute", params: value.Params{"string", "shared_secret"},
			run: func(m *Minion, args value.Args) (value.Value, error) {
				return digest.HMAC(m.Runtime, args.At(0), args.At(1))
			}},
	}
}

func hashutilDigest(m *Minion, args value.Args) (value.Value, error) {
	switch algorithm, _ := value.AsString(args.Or(1, value.Str("md5"))); algorithm {
	case "md5", "sha256", "sha512":
		return digest.Hex(m.Runtime, algorithm, args.At(0))
	}
	return nil, value.SaltError.New("hashutil.digest: the checksum must be md5, sha256 or sha512")
}

func hashutilHex(algorithm string) body {
	return func(m *Minion, args value.Args) (value.Value, error) {
		return digest.Hex(m.Runtime, algorithm, args.At(0))
	}
}

func hashutilEncode(inLines bool) body {
	return func(m *Minion, args value.Args) (value.Value, error) {
		return digest.Base64(m.Runtime, args.At(0), inLines)
	}
}

func hashutilDecode(m *Minion, args value.Args) (value.Value, error) {
	return digest.FromBase64(m.Runtime, args.At(0))
}
