package fleet

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func numbers(count int) (all []int) {
	for n := range count {
		all = append(all, n)
	}
	return all
}

func TestEachCollectsInOrder(t *testing.T) {
	var got []int
	err := Each(t.Context(), numbers(500), func(n int) (int, error) {
		for range n % 7 {
			runtime.Gosched()
		}
		return n, nil
	}, func(_, result int) error {
		got = append(got, result)
		return nil
	})
	if err != nil || !slices.Equal(got, numbers(500)) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEachStopsAtAFault(t *testing.T) {
	for want, fail := range map[string]func() error{
		"refused":        func() error { return errors.New("refused") },
		"internal error": func() error { panic("bug") },
	} {
		collected := 0
		err := Each(t.Context(), numbers(500), func(n int) (int, error) {
			if n == 9 {
				return 0, fail()
			}
			return n, nil
		}, func(int, int) error {
			collected++
			return nil
		})
		if err == nil || !strings.HasPrefix(err.Error(), want) || collected > 9 {
			t.Errorf("got %v after %d results, want %s", err, collected, want)
		}
	}
}
