package saltfn

import (
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyrandom"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/digest"
)

// randomFunctions are those of the random module that leave nothing to chance.
func randomFunctions() []function {
	return []function{
		{name: "random.hash", params: value.Params{"value", "algorithm?"}, run: randomHash},
		{name: "random.seed", params: value.Params{"range?", "hash?"}, run: randomSeed},
	}
}

func randomHash(m *Minion, args value.Args) (value.Value, error) {
	algorithm, err := convert.Text(args.Or(1, value.Str("sha512")), "the algorithm")
	if err != nil {
		return nil, err
	}
	data := args.At(0)
	if text, isUnicode := data.(value.Str); isUnicode && m.Runtime.Python.ByteStrings {
		if _, err := m.Runtime.Encode(string(text), "ascii", "strict"); err != nil {
			return nil, err
		}
	}
	sum, err := digest.Hex(m.Runtime, algorithm, data)
	text, _ := value.AsString(sum)
	return m.Runtime.Native(text), err
}

// randomSeed is a number below a limit that is always the same for one minion, as for the minute of a cron job.
func randomSeed(m *Minion, args value.Args) (value.Value, error) {
	limit, isInt := value.AsInt(args.Or(0, value.Int(10)))
	switch {
	case !isInt:
		return nil, convert.WrongType(args.At(0), "the range", "an integer")
	case limit <= 0:
		return nil, value.ValueError.New("the range of random.seed is empty")
	}
	seed := args.At(1)
	if value.IsNone(seed) {
		seed = m.Grains.Get("id")
	}
	drawn, err := pyrandom.FirstBelow(m.Runtime, seed, limit)
	return value.Int(drawn), err
}
