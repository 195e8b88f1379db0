package ipaddr

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

func TestEverySpellingOfAMaskGivesOneNetwork(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		rt := value.NewRuntime(t.Context(), dialect.All[round%len(dialect.All)])
		host := fmt.Sprintf("%d.%d.%d.%d", random.IntN(256), random.IntN(256), random.IntN(256), random.IntN(256))
		network, err := ParseNetwork(rt, value.Str(fmt.Sprintf("%s/%d", host, 24+random.IntN(7))), false)
		if err != nil {
			t.Fatal(err)
		}
		if masked, err := ParseNetwork(rt, value.Str(host+"/"+network.Netmask().String()), false); masked != network || err != nil {
			t.Errorf("%s by its netmask is %s, %v", network, masked, err)
		}
		hosts := slices.Collect(network.Hosts)
		outside := func(a Address) bool { return !network.Contains(a) || a == network.Address || a == network.Broadcast() }
		if int64(len(hosts)) != network.Size().Int64()-2 || slices.ContainsFunc(hosts, outside) {
			t.Errorf("%s has the hosts %v", network, hosts)
		}
	}
}
