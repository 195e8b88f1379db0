package jsonquery

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

func TestAnyExpressionGivesAValueOrAnError(t *testing.T) {
	pieces := strings.Fields("a . * [ ] [] [? ( ) { } : , | || && ! & @ $ = == < - 0 -1 ` `1` ' \" \\ é \u0080 \xff let in map( sort_by( sum(")
	random := rand.New(rand.NewPCG(1, 2))
	rt := value.NewRuntime(context.Background(), dialect.Safe)
	data := rt.NewDict(value.Plain)
	data.Set(value.Str("a"), value.NewList(value.Int(1), data))
	for range 20000 {
		var expression string
		for range random.IntN(7) {
			expression += pieces[random.IntN(len(pieces))]
		}
		if result, err := Search(rt, expression, data); result == nil && err == nil {
			t.Fatalf("%q gave nothing", expression)
		}
	}
}
