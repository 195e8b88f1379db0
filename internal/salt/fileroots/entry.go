package fileroots

import "io/fs"

// Entry is what the roots of an environment have at a path. The zero Entry is nothing.
type Entry struct {
	Exists     bool
	IsFolder   bool // in any root
	Executable bool // in the first root that has it
}

// Stat looks at a path below the roots, without reading it.
func (t *Tree) Stat(env, name string) Entry {
	at := location{env, name}
	t.askTwin(askEntry, at)
	return t.stats.Get(at, t.stat)
}

func (t *Tree) stat(at location) (entry Entry) {
	for _, root := range t.Roots(at.env) {
		info, err := fs.Stat(root.FS, at.name)
		if err != nil {
			continue
		}
		if !entry.Exists {
			entry = Entry{Exists: true, Executable: info.Mode()&0o100 != 0}
		}
		entry.IsFolder = entry.IsFolder || info.IsDir()
	}
	return entry
}
