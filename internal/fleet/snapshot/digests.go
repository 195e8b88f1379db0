package snapshot

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	// KeyVariable names the environment variable that holds the key for digests.
	KeyVariable = "SALTRENDER_SNAPSHOT_KEY"
	// ShortestKey keeps the key itself from being guessed.
	ShortestKey = 16

	plainPrefix = "sha256:"
	keyedPrefix = "hmac:"
	noDigest    = "none"
)

// digester stands in for masked values, so that a change to one is noticed. A value that is committed gets a plain
// digest. Any other could be guessed from that, so it gets a keyed digest, or none. Any goroutine may use it.
type digester struct {
	key        string
	ownPrefix  string // of the keyed digests that this key made
	repository *repository

	lock sync.Mutex
	// uncompared holds the values that got no digest, or met none that could be checked.
	uncompared map[string]bool
	otherKey   bool
}

func newDigester(key string, r *repository) *digester {
	d := &digester{key: key, repository: r, uncompared: map[string]bool{}}
	d.ownPrefix = fmt.Sprintf("%s%.4x:", keyedPrefix, d.sign("the name of this key"))
	return d
}

func (d *digester) sign(text string) []byte {
	mac := hmac.New(sha256.New, []byte(d.key))
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

// Each digest covers its place too, so that none shows two places to have one password.
func plainDigest(place, text string) string {
	return fmt.Sprintf("%s%.16x", plainPrefix, sha256.Sum256([]byte(place+"\n"+text)))
}

func (d *digester) keyedDigest(place, text string) string {
	return fmt.Sprintf("%s%.16x", d.ownPrefix, d.sign(place+"\n"+text))
}

// differs checks a value against its stored digest.
func (d *digester) differs(stored, place string, masked secrets.Masked) bool {
	switch {
	case strings.HasPrefix(stored, plainPrefix):
		return stored != plainDigest(place, masked.Text)
	case d.key != "" && strings.HasPrefix(stored, d.ownPrefix):
		return stored != d.keyedDigest(place, masked.Text)
	}
	d.noteUncompared(masked, stored)
	return false
}

func (d *digester) noteUncompared(masked secrets.Masked, stored string) {
	d.lock.Lock()
	defer d.lock.Unlock()
	d.uncompared[strings.Clone(masked.Secrets[0])] = true
	d.otherKey = d.otherKey || d.key != "" && strings.HasPrefix(stored, keyedPrefix)
}

// digests gives, for each place, those of its masked values in order.
type digests map[string][]string

// minionDigests compares or stores the digests of one minion.
type minionDigests struct {
	*digester
	stored digests // nil in format 1
	// made holds the new digests by the folder of the parts that they are for. It is nil in a comparison.
	made      map[string]digests
	committed func() *committedValues
	places    map[string]int
}

func (d *digester) comparing(stored digests) *minionDigests {
	return &minionDigests{digester: d, stored: stored, places: map[string]int{}}
}

func (d *digester) storing(stored digests, made map[string]digests, o *fleet.Outcome) *minionDigests {
	m := d.comparing(stored)
	m.made, m.committed = made, sync.OnceValue(func() *committedValues { return d.repository.valuesOf(o) })
	return m
}

// add takes the masked values of one text. In a comparison, it says which have changed.
func (m *minionDigests) add(folder, place string, values []secrets.Masked) (changed []bool) {
	m.places[place]++
	if n := m.places[place]; n > 1 {
		place += " #" + strconv.Itoa(n)
	}
	stored := m.stored[place]
	if len(stored) != len(values) {
		if m.made == nil && m.stored != nil {
			// The text around them differs, which is a finding already.
			return nil
		}
		stored = slices.Repeat([]string{noDigest}, len(values))
	}
	for i, masked := range values {
		if m.made == nil {
			changed = append(changed, m.differs(stored[i], place, masked))
			continue
		}
		if m.made[folder] == nil {
			m.made[folder] = digests{}
		}
		m.made[folder][place] = append(m.made[folder][place], m.digest(stored[i], place, masked))
	}
	return changed
}

func (m *minionDigests) digest(stored, place string, masked secrets.Masked) string {
	switch {
	case m.committed().has(masked):
		return plainDigest(place, masked.Text)
	case m.key != "":
		return m.keyedDigest(place, masked.Text)
	case strings.HasPrefix(stored, keyedPrefix):
		// An update without the key must not blind those who have it.
		return stored
	}
	m.noteUncompared(masked, stored)
	return noDigest
}

func (s *splitter) addDigests(made map[string]digests) {
	for _, folder := range slices.Sorted(maps.Keys(made)) {
		document := &value.Dict{}
		for _, place := range slices.Sorted(maps.Keys(made[folder])) {
			document.Set(text(place), textList(made[folder][place]))
		}
		s.add(stemFor(digestsFolder, folder), document)
	}
}

func (s *Snapshot) readDigests(name string) (digests, error) {
	document, err := s.document(name)
	if err != nil {
		return nil, err
	}
	var r reader
	read := digests{}
	for place := range document.Names() {
		read[place] = r.texts(document, place)
	}
	if r.err != nil {
		return nil, s.folder.damaged(fmt.Errorf("%s: %w", name, r.err))
	}
	return read, nil
}

// digestsOf gives those that are stored for a minion.
func (s *Snapshot) digestsOf(minion string) (digests, error) {
	if s.ofFormat1[minion] {
		return nil, nil
	}
	all := digests{}
	for _, g := range s.groupsOf[minion] {
		for _, name := range g.parts {
			if load := s.digests[name]; load != nil {
				own, err := load()
				if err != nil {
					return nil, err
				}
				maps.Copy(all, own)
			}
		}
	}
	return all, nil
}
