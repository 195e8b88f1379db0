package account

// Apart runs some work, and is what that read. All of it counts as usual too.
func (a *Account) Apart(work func()) (own Reads) {
	if a == nil {
		work()
		return own
	}
	reads := a.reads()
	before := *reads
	*reads, a.parts = Reads{}, nil
	defer func() {
		own, *reads = *reads, before
		a.Repeat(&own)
	}()
	work()
	return own
}

// Repeat notes what some work read, for work that is not done again.
func (a *Account) Repeat(earlier *Reads) {
	if a == nil {
		return
	}
	reads := a.reads()
	reads.Files, reads.Keys, reads.Calls = append(reads.Files, earlier.Files...), append(reads.Keys, earlier.Keys...), append(reads.Calls, earlier.Calls...)
	reads.Changed = reads.Changed || earlier.Changed
	for parts, passed := range earlier.Reached {
		a.enter(parts)
		for probe, reached := range passed {
			a.reached[probe] = a.reached[probe] || reached
		}
	}
	a.parts = nil
}
