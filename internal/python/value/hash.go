package value

import (
	"math"
	"math/big"
	"slices"
	"unicode/utf8"
)

// Hash is a key's hash in 64-bit CPython 2.7, on which the order of its dicts depends.
func Hash(key Value) int64 {
	switch key := key.(type) {
	case Str:
		return hashText(string(key))
	case Markup:
		return hashText(string(key))
	case ByteStr:
		return hashBytes(string(key))
	case Bytes:
		return hashBytes(string(key))
	case Int, Bool:
		n, _ := AsInt(key)
		return finishHash(int64(n))
	case *BigInt:
		return hashBig(key.Int)
	case Float:
		return hashFloat(float64(key))
	case *Tuple:
		return hashTuple(key.Items)
	case Keyed:
		return key.Hash()
	case NoneType:
		return hashOfNone
	}
	// Python hashes the rest by address, so they have no order to reproduce.
	return 0
}

// hashOfNone comes from None's address. Only its place within a page is the same in each process,
// and only for one build of Python; this is that of the build that the releases are recorded with.
const hashOfNone = 0xdc

// CheckKey fails for a value that Python refuses as the key of a dict.
func CheckKey(key Value) error {
	switch key := key.(type) {
	case Str, ByteStr, Int, Keyed:
	case *Undefined:
		return key.FailIfStrict()
	case *Tuple:
		budget := largestKey
		return checkTupleKey(key, &budget)
	case *Range:
		return Unsupported.New("a range cannot be used as a key").WithAdvice("use its text, with |string")
	case Sized:
		return TypeError.New("unhashable type: '%s'", key.Type()).About(key)
	}
	return nil
}

// largestKey bounds the values in one key, since tuples that share their items could take for ever to hash.
const largestKey = 10_000

func checkTupleKey(key *Tuple, budget *int) (err error) {
	*budget -= len(key.Items)
	if *budget < 0 {
		return LimitExceeded.New("a tuple used as a key holds more than %d values", largestKey)
	}
	for i := 0; i < len(key.Items) && err == nil; i++ {
		if inner, ok := key.Items[i].(*Tuple); ok {
			err = checkTupleKey(inner, budget)
		} else {
			err = CheckKey(key.Items[i])
		}
	}
	return err
}

// sameKey is == for values that passed CheckKey.
func sameKey(a, b Value) bool {
	if a == b {
		return true
	}
	if a, ok := a.(Float); ok && math.IsNaN(float64(a)) {
		// Python finds a key by identity first, and YAML has only one NaN.
		b, ok := b.(Float)
		return ok && math.IsNaN(float64(b))
	}
	if a, ok := a.(*Tuple); ok {
		b, ok := b.(*Tuple)
		return ok && slices.EqualFunc(a.Items, b.Items, sameKey)
	}
	return equalScalars(a, b)
}

const hashMultiplier = 1000003

// finishHash avoids -1, which CPython reserves for errors.
func finishHash(hash int64) int64 {
	if hash == -1 {
		return -2
	}
	return hash
}

func hashBytes(data string) int64 {
	if data == "" {
		return 0
	}
	hash := int64(data[0]) << 7
	for i := range len(data) {
		hash = hash*hashMultiplier ^ int64(data[i])
	}
	return finishHash(hash ^ int64(len(data)))
}

func hashText(text string) int64 {
	var hash, count int64
	if text != "" && text[0] < utf8.RuneSelf {
		hash = int64(text[0]) << 7
		for ; int(count) < len(text) && text[count] < utf8.RuneSelf; count++ {
			hash = hash*hashMultiplier ^ int64(text[count])
		}
		text = text[count:]
	}
	for ; text != ""; count++ {
		r, size := rune(text[0]), 1
		if r >= utf8.RuneSelf {
			r, size = DecodeRune(text)
		}
		if count == 0 {
			hash = int64(r) << 7
		}
		hash, text = hash*hashMultiplier^int64(r), text[size:]
	}
	return finishHash(hash ^ count)
}

// hashBig is the magnitude modulo 2**64-1, with the number's sign.
func hashBig(n *big.Int) int64 {
	modulus := new(big.Int).SetUint64(math.MaxUint64)
	hash := new(big.Int).Mod(new(big.Int).Abs(n), modulus).Uint64()
	if hash == 0 && n.Sign() != 0 {
		hash = math.MaxUint64
	}
	return finishHash(int64(hash) * int64(n.Sign()))
}

func hashFloat(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case math.IsInf(f, 1):
		return 314159
	case math.IsInf(f, -1):
		return -271828
	case f == math.Trunc(f):
		whole, _ := big.NewFloat(f).Int(nil)
		return hashBig(whole)
	}
	fraction, exponent := math.Frexp(f)
	high, low := math.Modf(fraction * (1 << 31))
	return finishHash(int64(high) + int64(low*(1<<31)) + int64(exponent)<<15)
}

func hashTuple(items []Value) int64 {
	hash, multiplier := int64(0x345678), int64(hashMultiplier)
	for i, item := range items {
		hash = (hash ^ Hash(item)) * multiplier
		multiplier += 82520 + 2*int64(len(items)-i-1)
	}
	return finishHash(hash + 97531)
}
