package pyrandom

import (
	"math/big"
	"testing"
)

// The numbers are those of the reference implementation of MT19937, for its own test key.
func TestTheReferenceSequence(t *testing.T) {
	seed, _ := new(big.Int).SetString("00000456000003450000023400000123", 16)
	twister := fromNumber(seed)
	for i, want := range []uint32{1067595299, 955945823, 477289528, 4107218783, 4228976476} {
		if got := twister.Uint32(); got != want {
			t.Errorf("draw %d is %d, want %d", i, got, want)
		}
	}
}
