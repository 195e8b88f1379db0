package needs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
)

// Absent is the keys that the pillar lacks, or the grains.
type Absent struct {
	Name string // for them all, in a message
	top  *key
}

// Pillar is what it lacks.
func (s *Search) Pillar() Absent { return Absent{"keys that the pillar lacks", s.keys.pillar} }

// Grains is what a made-up minion lacks.
func (s *Search) Grains() Absent { return Absent{"grains that the minion lacks", s.keys.grains} }

// Count leaves out the keys below an absent one.
func (a Absent) Count() int { return a.top.countAbsent() }

func (k *key) countAbsent() (n int) {
	if k.absent {
		return 1
	}
	for _, below := range k.keys {
		n += below.countAbsent()
	}
	return n
}

// Extend is a file of defaults with a blank added for each absent key. Its other lines stay as they are.
func (a Absent) Extend(file *source.File) (string, error) {
	before, err := config.ParseMap(file)
	if err != nil {
		return "", err
	}
	preamble := "# Values for the " + a.Name + ". Replace each " + mocks.Blank + "; until then its key is absent.\n"
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(cmp.Or(file.Text, preamble), "\n") + "\n"))
	added := map[int]string{} // by the number of the line that it follows
	if err := a.top.addTo(added, before, len(lines)); err != nil || len(added) == 0 {
		return file.Text, err
	}
	for number := range added {
		if strings.Contains(file.Text, "\r\n") {
			added[number] = strings.ReplaceAll(added[number], "\n", "\r\n")
		}
		lines[number-1] += added[number]
	}
	text := strings.Join(lines, "")
	if after, err := config.ParseMap(&source.File{Path: file.Path, Text: text}); err != nil || !holds(after, before) {
		return "", fmt.Errorf("%s: cannot add keys and keep the rest; write it as YAML, with each key on a line of its own", file.Path)
	}
	return text, nil
}

// addTo writes the keys that a map of the file lacks, to follow a line.
func (k *key) addTo(added map[int]string, written *value.Dict, line int) error {
	indent, own := "", ""
	for name := range written.All() {
		indent = strings.Repeat(" ", max(written.PosOf(name).Column()-1, 0))
	}
	for _, below := range k.keys {
		var err error
		switch found := written.Get(below.name).(type) {
		case nil:
			var text string
			text, err = below.asYAML(indent)
			own += text
		case *value.Dict:
			err = below.addTo(added, found, written.PosOf(value.Str(below.name)).Line())
		}
		if err != nil {
			return err
		}
	}
	if own != "" {
		added[line] += own
	}
	return nil
}

// asYAML is the lines for all that is absent at and below a key, each after the place that wants it.
func (k *key) asYAML(indent string) (text string, err error) {
	if k.countAbsent() == 0 {
		return "", nil
	}
	entry, leads := &value.Dict{}, !k.absent
	entry.Set(value.Str(k.name), k.blank())
	if leads {
		entry.Set(value.Str(k.name), value.None)
	} else if k.place.Known() {
		text = indent + "# " + strings.Join(strings.Fields(source.Printable(relative(k.place))), " ") + "\n"
	}
	dumped, err := yamlio.Dump(value.PlainRuntime(), entry, yamlio.DumpOptions{})
	if leads {
		dumped = strings.TrimSuffix(dumped, " null\n") + "\n"
	}
	for line := range strings.Lines(dumped) {
		text += indent + line
	}
	for i := 0; leads && i < len(k.keys) && err == nil; i++ {
		var below string
		below, err = k.keys[i].asYAML(indent + "  ")
		text += below
	}
	return text, err
}

// holds reports whether data has all that part has.
func holds(data, part *value.Dict) bool {
	for name, v := range part.All() {
		inner, isMap := v.(*value.Dict)
		outer, _ := data.Find(name).(*value.Dict)
		if isMap && !holds(outer, inner) || !isMap && !value.Alike(v, data.Find(name)) {
			return false
		}
	}
	return true
}
