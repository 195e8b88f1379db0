// Package snapshot stores what a tree gives a fleet as files that read well in a code review,
// and gives them back for comparing. docs/snapshots.md describes the format.
package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// ErrMissing is the failure to open a snapshot that was never made.
var ErrMissing = errors.New("there is no snapshot")

var errDamaged = errors.New("the snapshot is damaged")

// Snapshot is an open snapshot. It is safe for concurrent use.
type Snapshot struct {
	Settings
	folder     *folder
	groupsOf   map[string][]*group                 // by minion
	identity   map[string]func() (identity, error) // by a part's name; each reads its file once
	digests    map[string]func() (digests, error)  // the same, for the parts that hold those
	ofFormat1  map[string]bool                     // by minion
	unrendered coverage.Record
}

// Open opens the snapshot in a folder. It reads only the index.
func Open(dir string) (*Snapshot, error) {
	f, err := openFolder(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	} else if err != nil {
		return nil, err
	}
	s, err := open(f)
	if err != nil {
		return nil, errors.Join(err, f.root.Close())
	}
	return s, nil
}

func open(f *folder) (*Snapshot, error) {
	file, err := f.read(indexName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	}
	err = cmp.Or(err, checkFormat(file.Text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	document, err := load(file)
	if err != nil {
		return nil, f.damaged(err)
	}
	x, err := decodeIndex(document)
	if err != nil {
		return nil, f.damaged(fmt.Errorf("%s: %w", indexName, err))
	}
	s := &Snapshot{
		Settings: x.Settings, unrendered: x.unrendered, folder: f, groupsOf: map[string][]*group{}, ofFormat1: map[string]bool{},
		identity: map[string]func() (identity, error){}, digests: map[string]func() (digests, error){},
	}
	for _, minion := range x.ofFormat1 {
		s.ofFormat1[minion] = true
	}
	for i, g := range x.groups {
		for _, minion := range g.minions {
			s.groupsOf[minion] = append(s.groupsOf[minion], &x.groups[i])
		}
		for _, name := range g.parts {
			s.identity[name] = sync.OnceValues(func() (identity, error) {
				body, err := s.body(name)
				return identify(stemOf(name), body), err
			})
			if path.Dir(name) == digestsFolder {
				s.digests[name] = sync.OnceValues(func() (digests, error) { return s.readDigests(name) })
			}
		}
	}
	return s, nil
}

func (f *folder) damaged(err error) error {
	return source.Errorf(source.Pos{}, "%s: %w: %w", f.root.Name(), errDamaged, err).
		WithHint("restore it from Git, or write it again with --update for the whole fleet")
}

// Close closes the snapshot.
func (s *Snapshot) Close() error { return s.folder.root.Close() }

// Demand fails unless the snapshot is of these SLS names.
func (s *Snapshot) Demand(sls []string) error {
	if slices.Equal(s.SLS, sls) {
		return nil
	}
	return source.Errorf(source.Pos{}, "the snapshot in %s is of %s, not of %s", s.folder.root.Name(), describeSLS(s.SLS), describeSLS(sls)).
		WithHint("give each a --snapshot-dir of its own, or remove the folder to start again")
}

// Strangers lists, sorted, the minions whose results it has and that a fleet does not name.
func (s *Snapshot) Strangers(f fleet.Fleet) []string {
	strangers := maps.Clone(s.groupsOf)
	for _, member := range f.Members {
		delete(strangers, member.Name)
	}
	for _, silent := range f.Unanswered {
		delete(strangers, silent.Minion)
	}
	return slices.Sorted(maps.Keys(strangers))
}

// Has reports whether it has a minion's results.
func (s *Snapshot) Has(minion string) bool { return s.groupsOf[minion] != nil }

func (s *Snapshot) body(name string) (string, error) {
	file, err := s.folder.read(name)
	if err != nil {
		return "", s.folder.damaged(err)
	}
	return strings.TrimPrefix(file.Text, header(name)), nil
}

// partsOf gives the identities of a minion's parts, by name.
func (s *Snapshot) partsOf(minion string) (parts map[string]identity, err error) {
	parts = map[string]identity{}
	for _, g := range s.groupsOf[minion] {
		for _, name := range g.parts {
			if parts[name], err = s.identity[name](); err != nil {
				return nil, err
			}
		}
	}
	return parts, nil
}

func (s *Snapshot) document(name string) (document *value.Dict, err error) {
	file, err := s.folder.read(name)
	if err == nil {
		document, err = load(file)
	}
	// The copy forgets where its keys stood, since no line of a snapshot is ever the cause of a change.
	c := copier{rt: value.PlainRuntime()}
	document = c.mapping(document, secrets.NoPath)
	err = cmp.Or(err, c.err)
	if err != nil {
		return nil, s.folder.damaged(fmt.Errorf("%s: %w", name, err))
	}
	return document, nil
}
