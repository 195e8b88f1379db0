package memo

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachKeyIsComputedOnce(t *testing.T) {
	var sums Map[int, int]
	var calls atomic.Int64
	var sumTo func(int) int
	sumTo = func(n int) int {
		calls.Add(1)
		if n == 0 {
			return 0
		}
		return n + sums.Get(n-1, sumTo)
	}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if got := sums.Get(3, sumTo); got != 6 {
				t.Errorf("the sum is %d", got)
			}
		})
	}
	callers.Wait()
	if keys := slices.Sorted(sums.Keys()); calls.Load() != 4 || !slices.Equal(keys, []int{0, 1, 2, 3}) {
		t.Errorf("%d calls for the keys %v", calls.Load(), keys)
	}
}

func TestCacheKeepsToItsBudget(t *testing.T) {
	cache := Bounded[int, int]{Budget: 100_000}
	for i := range 1000 {
		cache.Put(i, i, 1000)
	}
	if _, found, _ := cache.Get(999); !found || len(cache.newer)+len(cache.older) > 100 {
		t.Errorf("holds %d entries; holds the last: %t", len(cache.newer)+len(cache.older), found)
	}
}

func TestRecallKeepsWhatIsInUse(t *testing.T) {
	cache, computed := Bounded[int, int]{Budget: 100_000}, map[int]int{}
	for i := range 1000 {
		for _, key := range []int{-1, i} {
			if got := cache.Recall(key, 1000, func() int { computed[key]++; return 2 * key }); got != 2*key {
				t.Fatalf("%d gave %d", key, got)
			}
		}
	}
	if _, found, _ := cache.Get(0); found || computed[-1] != 1 {
		t.Errorf("holds a key that was used once, long ago: %t; computed the one in use %d times", found, computed[-1])
	}
}
