package secrets

import (
	"strings"
	"sync"
)

// hints says what is worth looking for in a line: a bit for each of shapes, and one for secret names.
type hints uint64

const secretName hints = 1 << 63

type hint struct {
	text  string
	gives hints
}

const hintBuckets = 1 << 10

func bucketOf(first, second byte) int { return (int(first)<<5 ^ int(second)) % hintBuckets }

// hintsByStart lets one pass over a line stand for a search for each hint.
var hintsByStart = sync.OnceValue(func() *[hintBuckets][]hint {
	var table [hintBuckets][]hint
	add := func(texts []string, gives hints) {
		for _, text := range texts {
			table[bucketOf(text[0], text[1])] = append(table[bucketOf(text[0], text[1])], hint{text, gives})
		}
	}
	add(stems, secretName)
	for i := range shapes {
		add(shapes[i].hints, 1<<i)
	}
	return &table
})

func hintsIn(line string) (found hints) {
	table := hintsByStart()
	for at := range len(line) - 1 {
		for _, h := range table[bucketOf(lower(line[at]), lower(line[at+1]))] {
			if len(line)-at >= len(h.text) && strings.EqualFold(line[at:at+len(h.text)], h.text) {
				found |= h.gives
			}
		}
	}
	return found
}

func lower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}
