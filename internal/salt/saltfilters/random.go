package saltfilters

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyrandom"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/digest"
)

// saltRandomFilters draw on the run's seed, unless the template gives one.
func saltRandomFilters(d *dialect.Dialect) []value.Builtin {
	digestParams := value.Params{"size", "hash_type?"}
	randomStr := value.Builtin{Name: "random_str", Params: value.Params{"size"}, Run: saltRandomText, Impure: true}
	if d.SaltFilters.RandomStrIsDigest {
		randomStr.Params, randomStr.Run = digestParams, saltRandomDigest
	}
	return []value.Builtin{
		randomStr,
		builtins.Impure(builtins.Define("rand_str", saltRandomDigest, digestParams...)),
		builtins.Impure(builtins.Define("random_hash", saltRandomDigest, digestParams...)),
		builtins.Impure(builtins.Define("gen_mac", saltRandomMAC, "prefix")),
		builtins.Impure(builtins.Define("random_sample", saltRandomSample, "value", "size", "seed?")),
		builtins.Impure(builtins.Define("random_shuffle", saltRandomShuffle, "value", "seed?")),
	}
}

// saltRandomBound reads the argument that limits a random result.
func saltRandomBound(v value.Value) (int, error) {
	size, err := builtins.RequireInt("the size", v)
	if err == nil && size < 0 {
		err = value.ValueError.New("the size cannot be negative")
	}
	return size, err
}

func saltRandomText(rt *value.Runtime, args value.Args) (value.Value, error) {
	size, err := saltRandomBound(args.At(0))
	err = cmp.Or(err, rt.Budget.AllowBytes(size))
	if err != nil {
		return nil, err
	}
	key, chance := make([]byte, size), pyrandom.For(rt)
	for i := range key {
		key[i] = byte(chance.Uint32())
	}
	return value.Str(base64.StdEncoding.EncodeToString(key)[:size]), nil
}

func saltRandomDigest(rt *value.Runtime, args value.Args) (value.Value, error) {
	largest, err := saltRandomBound(args.At(0))
	algorithm := "md5"
	if err == nil && value.Truthy(args.At(1)) {
		algorithm, err = convert.Text(args.At(1), "hash_type")
	}
	if err != nil {
		return nil, err
	}
	sum, err := digest.Sum(algorithm, strconv.Itoa(pyrandom.For(rt).Below(min(largest, math.MaxInt-1)+1)))
	return rt.Native(hex.EncodeToString(sum)), err
}

func saltRandomMAC(rt *value.Runtime, args value.Args) (value.Value, error) {
	prefix, err := convert.Stringify(rt, args.At(0))
	chance := pyrandom.For(rt)
	return convert.Literal(rt, fmt.Sprintf("%s:%02X:%02X:%02X", prefix, chance.Below(256), chance.Below(256), chance.Below(256))), err
}

func saltRandomShuffle(rt *value.Runtime, args value.Args) (value.Value, error) {
	size, err := rt.Length(args.At(0))
	if err != nil {
		return nil, err
	}
	return saltRandomSample(rt, value.ArgsOf(args.At(0), value.Int(size), args.At(1)))
}

func saltRandomSample(rt *value.Runtime, args value.Args) (value.Value, error) {
	switch args.At(0).(type) {
	case *value.Dict, *value.Generator:
		return nil, convert.WrongType(args.At(0), "the population", "a sequence")
	case *value.Set, *value.DictView:
		if !rt.Python.Library.SamplesSets {
			return nil, convert.WrongType(args.At(0), "the population", "a sequence")
		}
	}
	population, err := rt.Collect(args.At(0))
	if err != nil {
		return nil, err
	}
	size, err := saltRandomBound(args.At(1))
	if err != nil {
		return nil, err
	}
	if size > len(population) {
		return nil, value.ValueError.New("cannot take a sample of %d from %d items", size, len(population))
	}
	if value.IsNone(args.At(2)) {
		return value.NewList(pyrandom.For(rt).Sample(population, size)...), nil
	}
	seed, err := digest.Hex(rt, "sha512", args.At(2))
	text, _ := value.AsString(seed)
	return value.NewList(pyrandom.FromText(text).Sample(population, size)...), err
}
