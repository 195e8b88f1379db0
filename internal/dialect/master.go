package dialect

// Master is what passes between a master and its minions, and the external pillar that lies in files.
type Master struct {
	// PacksTimes sends a datetime as one. Without it, it arrives as a string, still in msgpack's wrapping.
	PacksTimes bool
	// PacksDates sends a date as a datetime, and PacksSets a set as a list. Otherwise nothing is sent.
	PacksDates, PacksSets bool
	// OverflowSpoilsLongs sends every long as a string once any is too large for msgpack.
	OverflowSpoilsLongs bool
	// HandedOptions are those that replace the minion's own in a state run.
	HandedOptions []string

	// SharesPillar lets the functions that a pillar file calls see the external pillar compiled so far.
	SharesPillar bool
	// StackNamesPaths gives a stack's files ymlpath and __stack__.cfg_path.
	StackNamesPaths bool
	// StackKnowsPillarenv gives them pillarenv, and puts it for __env__ in the stack's selectors.
	StackKnowsPillarenv bool
	// FileTreeIsRelative finds a relative root_dir of file_tree in the pillar roots.
	FileTreeIsRelative bool
	// FileTreeMergesGroups merges the folders of a minion's nodegroups, where otherwise the last replaces a key.
	FileTreeMergesGroups bool

	// MineTakesOptions reads keywords and allow_tgt from any map in a list of mine_functions.
	MineTakesOptions bool
	// MineGetsSeveral lets mine.get name several functions, and keeps the results that are false.
	MineGetsSeveral bool
	// InterfaceGlobs lets network.ip_addrs name several interfaces, and by glob.
	InterfaceGlobs bool
}

func masterOf(salt version) Master {
	handed := []string{
		"renderer", "failhard", "state_top", "state_top_saltenv", "nodegroups", "state_auto_order",
		"top_file_merging_strategy", "env_order", "default_top", "jinja_lstrip_blocks", "jinja_trim_blocks",
	}
	if salt.since(2018, 3) {
		handed = append(handed, "jinja_env", "jinja_sls_env")
	}
	return Master{
		PacksTimes:          salt.since(2018, 3),
		PacksSets:           salt.since(2018, 3),
		PacksDates:          salt.since(2019, 2),
		OverflowSpoilsLongs: salt.before(2018, 3),
		HandedOptions:       handed,

		SharesPillar:         salt.since(3008),
		StackNamesPaths:      salt.since(2018, 3),
		StackKnowsPillarenv:  salt.since(3006),
		FileTreeIsRelative:   salt.since(2018, 3),
		FileTreeMergesGroups: salt.since(2018, 3),

		MineTakesOptions: salt.since(3000),
		MineGetsSeveral:  salt.since(3000),
		InterfaceGlobs:   salt.since(3001),
	}
}
