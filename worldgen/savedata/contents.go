package savedata

import (
	"fmt"
	"maps"
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// Pos reads the position under key: three ints, as a list or an array.
func Pos(c nbt.Compound, key string) (geom.Pos, error) {
	if a, _ := nbt.Get[nbt.IntArray](c, key); len(a) == 3 {
		return geom.Pos{X: a[0], Y: a[1], Z: a[2]}, nil
	}
	if l := nbt.Items[nbt.Int](c, key); len(l) == 3 {
		return geom.Pos{X: int32(l[0]), Y: int32(l[1]), Z: int32(l[2])}, nil
	}
	return geom.Pos{}, fmt.Errorf("%s: want three ints", key)
}

// PosArray returns p as an array of three ints.
func PosArray(p geom.Pos) nbt.IntArray { return nbt.IntArray{p.X, p.Y, p.Z} }

// Entity returns the entity with the given data, at the three doubles that c
// has under key.
func Entity(c nbt.Compound, key string, data nbt.Compound) (world.Entity, error) {
	at := nbt.Items[nbt.Double](c, key)
	if len(at) != 3 {
		return world.Entity{}, fmt.Errorf("%s: want three doubles", key)
	}
	e := world.Entity{X: float64(at[0]), Y: float64(at[1]), Z: float64(at[2]), Data: Without(data, "Pos")}
	if sum := e.X + e.Y + e.Z; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return world.Entity{}, fmt.Errorf("%s: got %v, want finite numbers", key, at)
	}
	return e, nil
}

// EntityPos returns the list that [Entity] reads.
func EntityPos(e world.Entity) nbt.List {
	return nbt.ListOf(nbt.Double(e.X), nbt.Double(e.Y), nbt.Double(e.Z))
}

// BlockEntityData returns a block entity's data as a world keeps it: without
// its position, and without the flag that only a chunk's loader reads.
func BlockEntityData(c nbt.Compound) nbt.Compound { return Without(c, "x", "y", "z", "keepPacked") }

// Without returns a shallow copy of c that lacks the given keys. It is never nil.
func Without(c nbt.Compound, keys ...string) nbt.Compound {
	rest := make(nbt.Compound, len(c))
	maps.Copy(rest, c)
	for _, key := range keys {
		delete(rest, key)
	}
	return rest
}

// CheckBlockEntities refuses more block entities than a file may put in one chunk.
// A chunk keeps them in a list and searches it, so very many would be slow to load.
func CheckBlockEntities(count int) error {
	const limit = 1 << 14
	if count > limit {
		return fmt.Errorf("got more than the limit of %d block entities in one chunk", limit)
	}
	return nil
}

// Each calls read with each compound in c's list for key, and puts the item's
// place before its error. A missing list is an empty one.
func Each(c nbt.Compound, key string, read func(item nbt.Compound) error) error {
	if c[key] == nil {
		return nil
	}
	list, err := nbt.Need[nbt.List](c, key)
	if err != nil {
		return err
	}
	for i, tag := range list.Items {
		item, ok := tag.(nbt.Compound)
		if !ok {
			return fmt.Errorf("%s[%d]: got %s, want compound", key, i, tag.Kind())
		}
		if err := read(item); err != nil {
			return fmt.Errorf("%s[%d]: %w", key, i, err)
		}
	}
	return nil
}
