package config

import (
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

func TestEverySystemIsRecordedInEveryRelease(t *testing.T) {
	for _, d := range dialect.All {
		fingers := map[string]bool{}
		for _, name := range SystemNames() {
			grains, err := Minion{ID: DefaultID, System: name}.Grains(value.NewRuntime(t.Context(), d))
			if err != nil {
				t.Fatalf("%s on %s: %v", name, d.Name, err)
			}
			finger := value.Show(grains.Get("osfinger"))
			if _, isTuple := grains.Get("osrelease_info").(*value.Tuple); !isTuple || finger == "" || fingers[finger] {
				t.Errorf("%s on %s: %s", name, d.Name, value.Show(grains))
			}
			fingers[finger] = true
		}
	}
}
