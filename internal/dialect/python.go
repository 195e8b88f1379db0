package dialect

// Python is the behaviour of the values that templates work with.
type Python struct {
	// ByteStrings makes the native str a byte string, distinct from unicode, whose repr has a u prefix.
	ByteStrings bool
	// HashOrder makes a plain dict iterate in the order of its hash table.
	HashOrder bool
}

var (
	python2 = Python{ByteStrings: true, HashOrder: true}
	python3 = Python{}
)
