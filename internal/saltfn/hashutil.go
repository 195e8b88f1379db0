package saltfn

import "github.com/saltrender/saltrender/internal/dialect"

func hashutilFunctions(*dialect.Dialect) []function { return nil }
