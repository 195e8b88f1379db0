package source

import (
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadAsSaved reads one of our own inputs, which an editor may have given a byte-order mark or saved as UTF-16.
// Salt's files are not read this way: what Salt makes of such a file is part of its behaviour.
func ReadAsSaved(path string) (*File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	file := &File{Path: path, Text: string(data)}
	return file, file.CheckUTF8()
}

// CheckUTF8 fails at the first byte that is not UTF-8.
func (f *File) CheckUTF8() error {
	if utf8.ValidString(f.Text) {
		return nil
	}
	offset := 0
	for {
		r, size := utf8.DecodeRuneInString(f.Text[offset:])
		if r == utf8.RuneError && size == 1 {
			return Errorf(f.At(offset), "byte 0x%02x is not UTF-8, so the file may be Latin-1 or UTF-16: save it as UTF-8", f.Text[offset])
		}
		offset += size
	}
}
