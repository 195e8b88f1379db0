package highstate

import (
	"path"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// isWindowsPath reports whether a path begins with a drive or a server.
func isWindowsPath(name string) bool {
	hasDrive := len(name) > 2 && name[0]|0x20 >= 'a' && name[0]|0x20 <= 'z' && name[1] == ':' && (name[2] == '\\' || name[2] == '/')
	return hasDrive || strings.HasPrefix(name, `\\`)
}

// cleanPath is the one spelling of a path, in which those of Windows have forward slashes too.
func cleanPath(name string) string {
	if isWindowsPath(name) {
		name = strings.ReplaceAll(name, `\`, "/")
	}
	return path.Clean(name)
}

// withOwnLineEnds is a text as the minion writes it, which on Windows is with CRLF.
func (f *fileState) withOwnLineEnds(text *source.Text) *source.Text {
	if !isWindowsPath(f.name) {
		return text
	}
	var converted strings.Builder
	pieces, read := make([]source.Piece, 0, len(text.Pieces)), 0
	for _, line := range value.SplitLines(text.String, true) {
		for len(pieces) < len(text.Pieces) && text.Pieces[len(pieces)].Start < read+len(line) {
			piece := text.Pieces[len(pieces)]
			pieces = append(pieces, source.Piece{Start: converted.Len() + piece.Start - read, Site: piece.Site})
		}
		bare := value.SplitLines(line, false)[0]
		converted.WriteString(bare)
		if bare != line {
			converted.WriteString("\r\n")
		}
		read += len(line)
	}
	return &source.Text{String: converted.String(), Pieces: pieces}
}
