package highstate

import (
	compiler "github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/support/opaque"
	"github.com/saltrender/saltrender/renderer"
)

// Chunk is one call of a state function: one name, of one module, under one ID.
type Chunk struct {
	ID, SLS, Env    string
	State, Function string // as "file" and "managed"
	Name            string
	// Data is every argument, with Salt's bookkeeping, as state.show_lowstate gives it.
	// Chunks share values, so the caller must not change it.
	Data *renderer.Dict
	Pos  renderer.Pos // of the ID

	inner compiler.Chunk
}

// PosOf is where an argument was written, or else where the ID was.
func (c Chunk) PosOf(argument string) renderer.Pos {
	return *opaque.Wrap[renderer.Pos](c.inner.PosOf(argument))
}

// Declaration is the map in which an argument was written, or nil.
func (c Chunk) Declaration(argument string) *renderer.Dict {
	return publicDict(c.inner.Declaration(argument))
}

func publicChunk(c compiler.Chunk) Chunk {
	return Chunk{
		ID: c.ID, SLS: c.SLS, Env: c.Env, State: c.State, Function: c.Function, Name: c.Name,
		Data: publicDict(c.Data), Pos: *opaque.Wrap[renderer.Pos](c.Pos), inner: c,
	}
}

func publicChunks(inner []compiler.Chunk, err error) ([]Chunk, error) {
	chunks := make([]Chunk, len(inner))
	for i := range inner {
		chunks[i] = publicChunk(inner[i])
	}
	return chunks, publicError(err)
}
