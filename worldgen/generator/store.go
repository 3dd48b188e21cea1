package generator

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Store keeps finished terrain for the next Terrain that is made from the same
// definitions and seed, as after an edit to a feature. It may lose anything, but must
// never give back other bytes than it was given, nor those of another build of hzsh.
// Goroutines may share it.
type Store interface {
	// Load returns what was saved under a key, or nil. The bytes must not be changed.
	Load(key Key) []byte
	// Save may keep the slice, and reports whether it has kept the bytes.
	Save(key Key, data []byte) bool
}

// A Key stands for one piece of terrain, and all that it depends on.
type Key [sha256.Size]byte

// keyOf returns the key of some kind of result, at some chunks.
func (t *Terrain) keyOf(kind string, chunks ...geom.ChunkPos) Key {
	o := t.options
	// The budget changes no block, but a chunk that passes it is an error.
	text := fmt.Appendln(nil, kind, t.digest, o.Seed, o.Until, o.Budget, o.Plain)
	for _, pos := range chunks {
		text = binary.AppendVarint(text, int64(pos.X))
		text = binary.AppendVarint(text, int64(pos.Z))
	}
	return sha256.Sum256(text)
}

// A packing turns one kind of result into bytes, and back.
type packing[T any] struct {
	pack   func(*packer, T)
	unpack func(*unpacker) T
}

var (
	chunkPacking  = packing[*world.Chunk]{(*packer).chunk, (*unpacker).chunk}
	sketchPacking = packing[[]Sketch]{(*packer).sketches, (*unpacker).sketches}
)

// stored returns what the terrain's Store has under a key, or else produces that and saves it.
func stored[T any](ctx context.Context, t *Terrain, key Key, p packing[T], produce func() (T, error)) (T, error) {
	store := t.options.Store
	if store == nil || ctx.Err() != nil {
		return produce() // which reports the context's end
	}
	if data := store.Load(key); data != nil {
		in := unpacker{layout: t.layout, rest: data}
		result := p.unpack(&in)
		if in.isDone() {
			return result, nil
		}
	}
	result, err := produce()
	if err == nil {
		out := packer{layout: t.layout}
		p.pack(&out, result)
		store.Save(key, out.data)
	}
	return result, err
}
