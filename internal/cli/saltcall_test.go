package cli

import (
	"slices"
	"testing"
)

func TestSaltMinionConfigGivesWayToAFolder(t *testing.T) {
	t.Setenv("SALT_CONFIG_DIR", "")
	t.Setenv("SALT_MINION_CONFIG", "own.conf")
	if words := commandWords([]string{"salt-call", "test.ping"}); !slices.Equal(words, []string{"call", "--minion-config", "own.conf", "test.ping"}) {
		t.Errorf("alone: %q", words)
	}
	if words := commandWords([]string{"salt-call", "-c", "etc"}); slices.Contains(words, "own.conf") {
		t.Errorf("with -c: %q", words)
	}
}
