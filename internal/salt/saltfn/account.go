package saltfn

import (
	"cmp"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source/account"
)

// noteCall tells the account of a call, and of the pillar and grains that it may read.
func noteCall(a *account.Account, name string, args value.Args) {
	a.Call(name)
	switch module, function, _ := strings.Cut(name, "."); {
	case module == string(account.Pillar), module == string(account.Grains):
		notePaths(a, account.Data(module), function, args)
	case module == "config" && function != "manage_mode" && function != "valid_fileproto":
		notePaths(a, account.Grains, function, args)
		notePaths(a, account.Pillar, function, args)
	}
}

// notePaths takes the whole map for read wherever the arguments do not plainly name a path.
func notePaths(a *account.Account, data account.Data, function string, args value.Args) {
	paths := []value.Value{args.At(0)}
	switch {
	case function == "filter_by" && data == account.Grains:
		paths[0] = cmp.Or(args.At(1), args.Keyword("grain"), value.Value(value.Str("os_family")))
	case function == "filter_by":
		paths[0] = cmp.Or(args.At(1), args.Keyword("pillar"))
	case function == "dot_vals", args.Keyword("wildcard") != nil:
		paths[0] = nil
	case strings.HasPrefix(function, "item") && len(args.Positional) > 1:
		paths = args.Positional
	}
	for _, written := range paths {
		path, _ := value.AsString(written)
		if delimiter, given := value.AsString(args.Keyword("delimiter")); given {
			path = strings.ReplaceAll(path, delimiter, saltdata.Delimiter)
		}
		a.ReadKey(data, path)
	}
}
