package highstate

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// settleSharedPaths keeps, of the files that several states would write to one path, the one that
// a run leaves there. The others become Skipped.
func (r *Result) settleSharedPaths(files []File) {
	writers, shared := make(map[string][]*File, len(files)), false
	for i := range files {
		if file := &files[i]; file.Err == nil && file.Skipped == "" {
			shared = shared || writers[file.Path] != nil
			writers[file.Path] = append(writers[file.Path], file)
		}
	}
	if !shared {
		return
	}
	_, turns := r.turns()
	for _, rivals := range writers {
		slices.SortStableFunc(rivals, func(a, b *File) int { return turns[a.Chunk.Data] - turns[b.Chunk.Data] })
		kept := rivals[0]
		for _, file := range rivals[1:] {
			if replace := file.Chunk.Data.Get("replace"); replace != nil && !value.Truthy(replace) && file.Chunk.Function != "serialize" {
				file.Skipped = "'" + file.Chunk.ID + "' does not replace what '" + kept.Chunk.ID + "' wrote"
			} else {
				kept.Skipped, kept = "'"+file.Chunk.ID+"' replaces what '"+kept.Chunk.ID+"' wrote", file
			}
		}
	}
}
