package saltfn

import "github.com/saltrender/saltrender/internal/dialect"

func networkFunctions(*dialect.Dialect) []function { return nil }
