// Package opaque lets a public type carry an internal value that only this module can reach.
package opaque

// Handle is embedded, under an unexported alias, by a public type that stands for a T.
type Handle[T any] struct{ inner T }

func (h *Handle[T]) slot() *T { return &h.inner }

// Inner is the value that a public one stands for.
func Inner[T any](public interface{ slot() *T }) T { return *public.slot() }

// Wrap makes a P that stands for inner.
func Wrap[P, T any, Pointer interface {
	*P
	slot() *T
}](inner T) *P {
	public := new(P)
	*Pointer(public).slot() = inner
	return public
}
