package pillar

import (
	"iter"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
)

// byEnv holds something for each environment, in the order of the dict in which Salt keeps it.
// That order decides which environment's pillar wins.
type byEnv[T any] struct {
	order *value.Dict
	items map[string]T
}

func newByEnv[T any](rt *value.Runtime) *byEnv[T] {
	return &byEnv[T]{order: rt.NewDict(value.Plain), items: map[string]T{}}
}

func (b *byEnv[T]) set(env string, item T) {
	b.order.Set(value.Str(env), value.None)
	b.items[env] = item
}

func (b *byEnv[T]) all() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for env := range b.order.Names() {
			if !yield(env, b.items[env]) {
				return
			}
		}
	}
}

// mergeOrder lists the environments that have selected files. The last one wins.
func (c *compiler) mergeOrder(selected *byEnv[[]reference]) []string {
	envs := slices.Collect(selected.order.Names())
	if !c.rt.Pillar.FollowsEnvOrder {
		return envs
	}
	listed := slices.DeleteFunc(config.Strings(c.option("env_order")), func(env string) bool { return !slices.Contains(envs, env) })
	return append(listed, slices.DeleteFunc(envs, func(env string) bool { return slices.Contains(listed, env) })...)
}

// topEnvs lists the environments whose top files are read.
func (c *compiler) topEnvs() []string {
	if c.pillarenv != "" {
		if !slices.Contains(c.envs, c.pillarenv) {
			return nil
		}
		return []string{c.pillarenv}
	}
	envs := newByEnv[bool](c.rt)
	for _, env := range slices.Concat([]string{baseEnv}, c.envs) {
		if c.strategy.Name != "none" || env == c.saltenv || c.saltenv == "" && env == baseEnv {
			envs.set(env, true)
		}
	}
	return slices.DeleteFunc(slices.Collect(envs.order.Names()), func(env string) bool { return !slices.Contains(c.envs, env) })
}
