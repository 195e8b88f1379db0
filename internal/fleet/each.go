package fleet

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// Each does work for the items in parallel, and hands the results to collect one at a time, in
// the items' order. Only a few results exist at once. The first error of either stops the run.
func Each[Item, Result any](ctx context.Context, items []Item, work func(Item) (Result, error), collect func(Item, Result) error) error {
	workers := runtime.GOMAXPROCS(0)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers + 1)
	pending := make(chan chan Result, 2*workers)
	group.Go(func() (err error) {
		defer survive(&err)
		for _, item := range items {
			result, err := receive(ctx, pending)
			if err != nil {
				return err
			}
			done, err := receive(ctx, result)
			if err == nil {
				err = collect(item, done)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	for _, item := range items {
		result := make(chan Result, 1)
		select {
		case pending <- result:
		case <-ctx.Done():
			return group.Wait()
		}
		group.Go(func() (err error) {
			defer survive(&err)
			done, err := work(item)
			if err == nil {
				result <- done
			}
			return err
		})
	}
	return group.Wait()
}

func receive[T any](ctx context.Context, from <-chan T) (received T, err error) {
	select {
	case received = <-from:
	case <-ctx.Done():
	}
	return received, ctx.Err()
}

// survive turns a panic, which is our own fault, into an error.
func survive(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal error in saltrender; please report it: %v\n%s", fault, debug.Stack())
	}
}
