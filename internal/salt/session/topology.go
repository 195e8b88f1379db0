package session

import (
	"errors"
	"fmt"

	"github.com/saltrender/saltrender/internal/salt/config"
)

// Topology says whether minions have a master.
type Topology string

// The topologies. The zero Topology is Master if the configuration has one.
const (
	Master     Topology = "master"
	Masterless Topology = "masterless"
)

// resolvedTopology is the topology that the options choose.
func (o Options) resolvedTopology(layout config.Layout) (Topology, error) {
	switch {
	case o.Topology == Masterless && o.MasterDialect != "":
		return "", errors.New("a masterless minion has no master whose release could be chosen")
	case o.Topology == Master, o.Topology == Masterless:
		return o.Topology, nil
	case o.Topology != "":
		return "", fmt.Errorf("unknown topology %q: choose %s or %s", o.Topology, Master, Masterless)
	case o.MasterDialect != "" || config.HasMaster(o.ConfigDir, layout):
		return Master, nil
	}
	return Masterless, nil
}

// Topology is the one that the options chose.
func (r *Renderer) Topology() Topology {
	if r.master != nil {
		return Master
	}
	return Masterless
}
