package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/sorted"
)

// lineIdentity names a line without its number: by its text, and how many earlier lines have the same.
type lineIdentity struct {
	text    string
	repeats int
}

// identify names each line of a file. A digest of a password could be guessed at, so the lines are masked.
func identify(file *source.File) (lines []lineIdentity) {
	seen := map[string]int{}
	for line := range strings.SplitSeq(secrets.MaskFile(file), "\n") {
		line = strings.TrimSpace(line)
		lines = append(lines, lineIdentity{line, seen[line]})
		seen[line]++
	}
	return lines
}

func (c *Comparer) lineAt(pos source.Pos) lineIdentity {
	lines := c.lines.Get(pos.File, identify)
	return lines[min(pos.Line(), len(lines))-1]
}

// causeOf names a difference's cause. It is the same for every minion, and survives lines that move.
func (c *Comparer) causeOf(d *Difference, m *secrets.Masker) string {
	identity := fmt.Sprint(d.Kind, "\n", d.Rule.String(), "\n")
	switch {
	case d.failure != nil && d.failure.Formula != "":
		identity += d.failure.Formula
	case d.Pos.Known():
		line := c.lineAt(d.Pos)
		line.text = m.Erase(line.text)
		identity += fmt.Sprint(d.inPillar, cmp.Or(d.Pos.File.Name, d.Pos.File.Path), line) + d.edited
	default:
		identity += m.Erase(fmt.Sprint(d.Subject, d.detail))
	}
	if d.Rule == undefinedGroup {
		identity += d.detail
	}
	return fingerprintOf(identity)
}

// A fingerprint is a letter, then digits that name the change, and then digits that name its minions.
const changeLength, fingerprintLength = 9, 13

// fingerprint names a finding by all that it does, and to whom.
func (d *Draft) fingerprint() string {
	if len(d.Effects) == 0 {
		return d.Fingerprint
	}
	minions := sorted.Union(d.Minions, d.Excused)
	whom := fmt.Sprint(minions)
	// They are equal where every minion has every effect, and none has a place.
	if d.Shares != weightOf(minions...)*weightOf(d.Effects...) {
		whom += fmt.Sprint(d.Shares)
	}
	return fingerprintOf(fmt.Sprint(d.Fingerprint, d.Effects))[:changeLength] + fingerprintOf(whom)[changeLength:]
}

// weightOf sums a number for each text, in whatever order and parts they come.
func weightOf(texts ...string) (sum uint32) {
	for _, text := range texts {
		sum += crc32.ChecksumIEEE([]byte(text)) | 1
	}
	return sum
}

func fingerprintOf(identity string) string {
	// The letter keeps YAML from reading it as a number.
	return fmt.Sprintf("f%.6x", sha256.Sum256([]byte(identity)))
}
