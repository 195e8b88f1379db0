package coverage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// LCOV has no place for pillar keys, so they stand in comments, for the merging of shards.
const (
	readKey   = "# read pillar:"
	unreadKey = "# unread pillar:"
	testName  = "TN:saltrender\n"
)

// LCOV is the report as a tracefile.
func (r *Report) LCOV() string {
	var out strings.Builder
	out.WriteString(testName)
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		r.files[path].write(&out, path)
	}
	r.keys.leaves("", func(path string, read bool) {
		label := unreadKey
		if read {
			label = readKey
		}
		fmt.Fprintf(&out, "%s%q\n", label, path)
	})
	return out.String()
}

func (f *fileCounts) write(out *strings.Builder, path string) {
	fmt.Fprintf(out, "SF:%s\n", source.Printable(strings.ReplaceAll(path, "\n", " ")))
	inOrder := func(a, b branch) int { return cmp.Or(a.line-b.line, a.choice-b.choice, a.way-b.way) }
	for _, b := range slices.SortedFunc(maps.Keys(f.branches), inOrder) {
		taken := "-"
		if f.lines[b.line] > 0 {
			taken = strconv.Itoa(f.branches[b])
		}
		fmt.Fprintf(out, "BRDA:%d,%d,%d,%s\n", b.line, b.choice, b.way, taken)
	}
	lines, branches := ratioOf(f.lines), ratioOf(f.branches)
	fmt.Fprintf(out, "BRF:%d\nBRH:%d\n", branches.all, branches.reached)
	for _, line := range slices.Sorted(maps.Keys(f.lines)) {
		fmt.Fprintf(out, "DA:%d,%d\n", line, f.lines[line])
	}
	fmt.Fprintf(out, "LF:%d\nLH:%d\nend_of_record\n", lines.all, lines.reached)
}

// IsLCOV reports whether a file is one that LCOV wrote.
func IsLCOV(file *source.File) bool { return file.Line(1)+"\n" == testName }

// Read adds the counts of such a file.
func (r *Report) Read(file *source.File) error {
	current := NewReport().file("")
	for number := 1; number <= file.LineCount(); number++ {
		line := file.Line(number)
		label, fields, _ := strings.Cut(line, ":")
		var b branch
		var count int
		var path string
		var err error
		switch label + ":" {
		case "SF:":
			current = r.file(fields)
		case "DA:":
			_, err = fmt.Sscanf(fields, "%d,%d", &b.line, &count)
			current.lines[b.line] += count
		case "BRDA:":
			_, err = fmt.Sscanf(strings.Replace(fields, "-", "0", 1), "%d,%d,%d,%d", &b.line, &b.choice, &b.way, &count)
			current.branches[b] += count
		case readKey:
			path, err = strconv.Unquote(fields)
			r.keys.addRead(path)
		case unreadKey:
			path, err = strconv.Unquote(fields)
			r.keys.addPath(path)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: this is no line of LCOV: %w", file.Path, number, err)
		}
	}
	return nil
}
